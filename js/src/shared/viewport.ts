/** How much of an output the user can see at once. */

/** What a host keeps for its own bars, and a browser for its tabs and address, in pixels. */
const VS_CODE_BARS = 145;
const OTHER_HOST_BARS = 130;
const BROWSER_BARS = 95;

// VS Code overwrites `parent` with the window itself, which it cannot do to `top`.
export const isFramed = (): boolean => window.top !== window;

export const isVsCode = (): boolean => !!document.body.dataset.vscodeThemeKind;

export function visibleHeight(output: Element): number {
  // A notebook, or an output that has a panel of its own.
  const jupyter = output.closest(".jp-WindowedPanel-outer, .jp-LinkedOutputView");
  if (jupyter?.clientHeight) return Math.min(jupyter.clientHeight, innerHeight);
  if (!isFramed()) return innerHeight - OTHER_HOST_BARS;
  // A frame's own height says nothing: VS Code's holds the whole notebook, and Colab's grows with
  // what we draw in it.
  const host = isVsCode() ? VS_CODE_BARS : OTHER_HOST_BARS;
  return outerHeight - host - (navigator.userAgent.includes("Electron") ? 0 : BROWSER_BARS);
}

/** Jupyter leaves the foot of a new output out of sight. Scroll to it if the user has just run it. */
export function revealIfJustRun(output: Element): void {
  const cell = output.closest(".jp-Cell");
  const notebook = output.closest(".jp-WindowedPanel-outer")?.getBoundingClientRect();
  const justRun = [cell, cell?.nextElementSibling].some((one) => one?.matches(":focus-within"));
  if (!notebook || !justRun) return;
  const { top, height } = output.getBoundingClientRect();
  const startsInView = top >= notebook.top && top < notebook.bottom;
  if (startsInView && height <= notebook.height) output.scrollIntoView({ block: "nearest" });
}

/** A host's own tabs hide an output with no word to the document, so its place is watched too. */
export function watchSight(
  output: Element,
  onChange: (inSight: boolean) => void,
  signal: AbortSignal,
): void {
  let isInWindow = true;
  let reported: boolean | undefined;
  const report = () => {
    const inSight = isInWindow && !document.hidden && !signal.aborted;
    if (inSight !== reported) onChange(inSight);
    reported = inSight;
  };
  const observer = new IntersectionObserver((entries) => {
    isInWindow = !!entries.at(-1)?.isIntersecting;
    report();
  });
  observer.observe(output);
  document.addEventListener("visibilitychange", report, { signal });
  signal.addEventListener("abort", () => {
    observer.disconnect();
    report();
  });
  report();
}
