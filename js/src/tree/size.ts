/** The explorer is as tall as the window has room for, within reason. */
import { clamp } from "../shared/dom";
import { watchSize } from "../shared/host";
import { revealIfJustRun, visibleHeight } from "../shared/viewport";
import type { Explorer } from "./explorer";

const [LEAST, MOST, SLACK] = [380, 600, 16];

export function useSize(explorer: Explorer): void {
  const { root, signal } = explorer;
  let isFirst = true;
  const resize = (): void => {
    if (!root.clientWidth) return;
    root.style.setProperty("--sw-height", `${clamp(visibleHeight(root) - SLACK, LEAST, MOST)}px`);
    if (isFirst) revealIfJustRun(root);
    isFirst = false;
    explorer.refit();
  };
  watchSize(root, resize, signal);
}
