/** The table's height: the screen's, the one that Python asks for, or what the window has room for. */
import { watchSize } from "../shared/host";
import { revealIfJustRun } from "../shared/viewport";
import type { Table } from "./table";

export function useSize(table: Table): void {
  const { root, felt, signal } = table;
  const resize = (): void => {
    if (!felt.measure()) return;
    const isFirst = !felt.layout;
    table.render();
    if (isFirst) revealIfJustRun(root);
  };
  let asked: number | null = null;
  table.onRender(() => {
    const { height } = table.board;
    if (height === asked) return;
    asked = height;
    felt.stretches = !!height;
    root.style.setProperty("--sw-height", height ? `${height}px` : null);
    resize();
  });
  watchSize(root, resize, signal);
  watchSize(felt.element, resize, signal);
}
