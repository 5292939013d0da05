/** What takes the place of a game's controls while a puzzle is on the table. */
import { button, h, setAttribute, setEnabled, setText } from "../shared/dom";
import type { Request } from "./protocol";
import type { Table } from "./table";
import { today } from "./wording";

export const nextPuzzle = (): Request => ({ op: "puzzles", date: today() });

/** A control that a puzzle hides. */
export function inGames<E extends Element>(control: E): E {
  control.classList.add("sw-in-games");
  return control;
}

/** For the toolbar. */
export function puzzleGoal(table: Table): HTMLElement {
  const [task, moves] = [h("b", { role: "status" }), h("span")];
  table.onRender(() => {
    const { puzzle } = table.board;
    setAttribute(table.root, "data-puzzle", puzzle?.status ?? null);
    setText(task, puzzle?.task ?? "");
    setText(moves, puzzle?.moves ?? "");
  });
  const leave = button("Leave", () => table.channel.send({ op: "leavePuzzle" }), {
    title: "Back to your game",
  });
  return h(
    "span",
    { class: "sw-puzzle" },
    leave,
    h("span", { class: "sw-goal" }, task, " ", moves),
  );
}

/** For the foot of the table. */
export function puzzleButtons(table: Table): HTMLElement {
  const command = (label: string, request: () => Request) =>
    button(label, () => table.channel.send(request()));
  const again = command("Try again", () => ({ op: "restart" }));
  const solution = command("Solution", () => ({ op: "solution" }));
  const next = command("Next", nextPuzzle);
  table.onRender(() => {
    const { puzzle, step } = table.board;
    const { status, hasNext, hasSolution } = puzzle ?? {};
    const isOver = status === "solved" || status === "shown";
    setEnabled(again, step > 0);
    next.hidden = !hasNext;
    solution.hidden = !hasSolution;
    next.classList.toggle("sw-primary", isOver);
    again.classList.toggle("sw-primary", status === "missed");
  });
  return h("span", { class: "sw-puzzle" }, solution, again, next);
}
