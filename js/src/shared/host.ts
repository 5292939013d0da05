import { h } from "./dom";
import { useKeys } from "./keys";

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

export function followTheme(root: HTMLElement, signal: AbortSignal): void {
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

/** A widget's one persistent root, which follows the host's theme and holds on to its keys. */
export function createRoot(className: string, label: string, signal: AbortSignal): HTMLElement {
  const root = h("div", {
    class: `${className} sw-root`,
    tabindex: 0,
    role: "application",
    "aria-label": label,
  });
  followTheme(root, signal);
  useKeys(root, signal);
  return root;
}

export function watchSize(element: Element, onChange: () => void, signal: AbortSignal): void {
  // Resizing from inside the observer's callback would be reported as a loop.
  const observer = new ResizeObserver(() => requestAnimationFrame(onChange));
  observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());
  addEventListener("resize", onChange, { signal });
}
