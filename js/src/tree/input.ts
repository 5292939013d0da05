/** Choosing nodes by mouse and by keyboard. */
import { commandIn, isControl, isForHost, isOnBar, isTextBox } from "../shared/keys";
import type { Explorer } from "./explorer";
import type { Player } from "./player";

const ZOOM_STEP = 1.4;

export function viewCommands(explorer: Explorer) {
  return {
    zoomIn: () => explorer.camera.zoomBy(ZOOM_STEP),
    zoomOut: () => explorer.camera.zoomBy(1 / ZOOM_STEP),
    fit: () => explorer.fit(),
  };
}

function neighbour(explorer: Explorer, step: number): number | undefined {
  const { selection, layout } = explorer;
  if (!selection) return undefined;
  const [deep, wide] = layout.isTopDown ? (["y", "x"] as const) : (["x", "y"] as const);
  const level = layout.nodes.filter((node) => node[deep] === selection[deep]);
  level.sort((a, b) => a[wide] - b[wide]);
  return level[level.indexOf(selection) + step]?.id;
}

export function useInput(explorer: Explorer, player: Player): void {
  explorer.canvas.addEventListener("click", (event) => {
    const id = explorer.nodeAt(event)?.id;
    if (id === undefined || event.detail > 1) return;
    if (id === explorer.selected && !explorer.isAsking) explorer.toggle();
    else explorer.select(id, explorer.drawing.open[id] && !explorer.moment ? "expand" : "select");
  });

  const { zoomIn, zoomOut, fit } = viewCommands(explorer);
  const keys: Record<string, () => void> = {
    arrowleft: () => {
      if (explorer.drawing.linked) explorer.walk("back");
      else explorer.select(explorer.selection?.parent?.id);
    },
    arrowright: () => {
      const child = explorer.selection?.children[0];
      if (explorer.drawing.linked) explorer.walk("forward");
      else if (child) explorer.select(child.id);
      else explorer.toggle();
    },
    arrowup: () => explorer.select(neighbour(explorer, -1)),
    arrowdown: () => explorer.select(neighbour(explorer, 1)),
    enter: () => explorer.toggle(),
    " ": () => (explorer.moment ? player.toggle() : explorer.toggle()),
    ",": () => player.stepBy(-1),
    ".": () => player.stepBy(1),
    "+": zoomIn,
    "=": zoomIn,
    "-": zoomOut,
    f: fit,
  };
  explorer.root.addEventListener("keydown", (event) => {
    const { arrowleft, arrowright, arrowup, arrowdown } = keys;
    const turned = {
      arrowup: arrowleft,
      arrowdown: arrowright,
      arrowleft: arrowup,
      arrowright: arrowdown,
    };
    const command = commandIn(explorer.layout.isTopDown ? { ...keys, ...turned } : keys, event);
    if (isTextBox(event.target)) return;
    const isForControl = isControl(event.target) && (event.key.length > 1 || event.key === " ");
    if (!command || isForControl || event.ctrlKey || event.metaKey || isForHost(event)) return;
    event.preventDefault();
    if (isOnBar(event.target)) explorer.root.focus({ preventScroll: true });
    command();
  });
}
