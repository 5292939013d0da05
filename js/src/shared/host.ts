import { h } from "./dom";

function hostIsDark(page: Document, systemIsDark: boolean): boolean {
  const { dataset, classList } = page.body;
  if (dataset.jpThemeLight) return dataset.jpThemeLight === "false";
  if (dataset.vscodeThemeKind) return !dataset.vscodeThemeKind.endsWith("light");
  const colabTheme = page.documentElement.getAttribute("theme");
  if (colabTheme === "dark" || colabTheme === "light") return colabTheme === "dark";
  // marimo and Voilà name the theme in a class.
  if (classList.contains("dark") || classList.contains("theme-dark")) return true;
  if (classList.contains("light") || classList.contains("theme-light")) return false;
  return systemIsDark;
}

function followTheme(root: HTMLElement, signal: AbortSignal): void {
  const page = root.ownerDocument;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const update = () => {
    root.dataset.theme = hostIsDark(page, system.matches) ? "dark" : "light";
    root.dispatchEvent(new Event("sw-theme"));
  };
  const observer = new MutationObserver(update);
  observer.observe(page.body, { attributes: true });
  observer.observe(page.documentElement, { attributeFilter: ["theme"] });
  system.addEventListener("change", update, { signal });
  signal.addEventListener("abort", () => observer.disconnect());
  update();
}

export function isControl(target: EventTarget | null): boolean {
  return target instanceof Element && !!target.closest("button, input, select, textarea, label");
}

/** Keys typed at a widget must not reach the notebook, where `d d` deletes the cell. */
function keepKeys(root: HTMLElement): void {
  root.addEventListener("pointerdown", ({ target }) => {
    if (!isControl(target)) root.focus({ preventScroll: true });
  });
  // Jupyter's shortcuts match the focused element before they look at its ancestors.
  root.addEventListener("focusin", ({ target }) => {
    (target as Element).setAttribute("data-lm-suppress-shortcuts", "true");
  });
  root.addEventListener("mousedown", (event) => event.stopPropagation());
  for (const type of ["keydown", "keyup", "keypress"] as const) {
    root.addEventListener(type, (event) => {
      event.stopPropagation();
      if (type !== "keydown" || event.key !== "Escape" || event.defaultPrevented) return;
      if (event.target !== root) return root.focus({ preventScroll: true });
      root.blur();
      root.parentElement?.closest<HTMLElement>("[tabindex]")?.focus({ preventScroll: true });
    });
  }
}

/** A widget's one persistent root, which follows the host's theme and holds on to its keys. */
export function createRoot(className: string, label: string, signal: AbortSignal): HTMLElement {
  const root = h("div", {
    class: `${className} sw-root`,
    tabindex: 0,
    role: "application",
    "aria-label": label,
    "data-lm-suppress-shortcuts": "true",
  });
  followTheme(root, signal);
  keepKeys(root);
  return root;
}

export function watchSize(element: Element, onChange: () => void, signal: AbortSignal): void {
  // Resizing from inside the observer's callback would be reported as a loop.
  const observer = new ResizeObserver(() => requestAnimationFrame(onChange));
  observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());
  addEventListener("resize", onChange, { signal });
}
