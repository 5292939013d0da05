/** Forks and notes along the timeline: their marks, and going from fork to fork. */
import { svg } from "../shared/dom";
import type { Table } from "./table";

const WIDTH = 1000;
const REACH_PX = 6;

/** The next fork before (-1) or after (1) where the game stands, or is about to. */
export function nearestFork({ board, channel }: Table, way: number): number | undefined {
  const latest = channel.waiting.findLast(({ op }) => op === "seek");
  const from = latest?.op === "seek" ? latest.step : board.step;
  const { forks } = board;
  return way < 0 ? forks.findLast((step) => step < from) : forks.find((step) => step > from);
}

export function goToFork(table: Table, way: number): void {
  const step = nearestFork(table, way);
  if (step !== undefined) table.channel.send({ op: "seek", step });
}

/** A tick above the slider for each fork, and a dot below it for each note. */
export function timelineMarks(
  table: Table,
  slider: HTMLElement,
  seek: (step: number) => void,
): SVGElement {
  const forks = svg("path", { "data-marks": "forks" });
  const notes = svg("path", { "data-marks": "notes" });
  const box = { viewBox: `0 0 ${WIDTH} 28`, preserveAspectRatio: "none", "aria-hidden": "true" };
  const element = svg("svg", box, forks, notes);
  const share = (step: number) => step / (table.board.steps || 1);
  const path = (steps: number[], shape: string) =>
    steps.map((step) => `M${(share(step) * WIDTH).toFixed(1)} ${shape}`).join("");

  let [seen, drawn]: [unknown, string] = [undefined, ""];
  table.onRender(() => {
    const { board } = table;
    if (board === seen) return;
    seen = board;
    const content = `${board.steps}|${board.forks}|${board.noted}`;
    if (content === drawn) return;
    drawn = content;
    forks.setAttribute("d", path(board.forks, "1v7"));
    notes.setAttribute("d", path(board.noted, "25v.1"));
  });

  let pressedAt = 0;
  slider.addEventListener("pointerdown", ({ clientX }) => {
    pressedAt = clientX;
  });
  slider.addEventListener("click", ({ clientX }) => {
    const wasDragged = Math.abs(clientX - pressedAt) > 2;
    const { left, width } = element.getBoundingClientRect();
    const away = (step: number) => Math.abs(left + share(step) * width - clientX);
    const [step] = [...table.board.forks, ...table.board.noted].sort((a, b) => away(a) - away(b));
    if (!wasDragged && step !== undefined && away(step) <= REACH_PX) seek(step);
  });
  return element;
}
