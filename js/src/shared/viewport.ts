/** How much of an output the user can see at once. */

/** What a host keeps for its own bars, and a browser for its tabs and address, in pixels. */
const VS_CODE_BARS = 145;
const OTHER_HOST_BARS = 130;
const BROWSER_BARS = 95;

export const isFramed = (): boolean => window.parent !== window;

export function visibleHeight(output: Element): number {
  const jupyter = output.closest(".jp-WindowedPanel-outer");
  if (jupyter?.clientHeight) return Math.min(jupyter.clientHeight, innerHeight);
  if (!isFramed()) return innerHeight - OTHER_HOST_BARS;
  // A frame's own height says nothing: VS Code's holds the whole notebook, and Colab's grows with
  // what we draw in it.
  const host = document.body.dataset.vscodeThemeKind ? VS_CODE_BARS : OTHER_HOST_BARS;
  return outerHeight - host - (navigator.userAgent.includes("Electron") ? 0 : BROWSER_BARS);
}
