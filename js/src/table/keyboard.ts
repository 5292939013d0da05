/** Playing without a pointer: a key for each command. */
import { commandIn, isControl, isForHost, isOnBar, isTextBox } from "../shared/keys";
import type { Cursor } from "./cursor";
import type { Request } from "./protocol";
import { nextPuzzle } from "./puzzle";
import type { Table } from "./table";

export const KEY_HELP = [
  ["← →, 1 to 0, W, C", "Choose a pile, the waste or a cell"],
  ["↑ ↓", "Choose a card in it"],
  ["Enter", "Send the card to its best place; after a win, deal again"],
  ["Space", "Pick up; then ← → choose a place and Space drops"],
  ["Backspace", "Put the card back"],
  ["D", "Draw, redeal or deal a row"],
  ["S", "Seen cards"],
  ["H", "Hint; press again to play it"],
  ["A", "Best moves; ↑ ↓ choose, Enter plays one"],
  ["F", "Finish a routine win"],
  ["Z, Y", "Undo, redo (with or without Ctrl)"],
  ["P", "Play or pause the timeline"],
  ["L", "Lines and notes; ↑ ↓ choose, Enter goes there, Delete deletes a line"],
  ["N", "Write a note here"],
  ["[, ]", "Previous fork, next fork"],
  ["Esc", "Put the card back, or close what is open; then leave the table"],
];

function afterTheEnd({ board: { puzzle, status }, sheet }: Table): Request | false {
  if (puzzle) return puzzle.status === "solved" && puzzle.hasNext && nextPuzzle();
  return status === "won" && !sheet && { op: "new" };
}

export function useKeyboard(
  table: Table,
  cursor: Cursor,
  letters: Record<string, () => void>,
): void {
  const { root, channel } = table;
  const cursorKeys: Record<string, () => void> = {
    arrowleft: () => cursor.sideways(-1),
    arrowright: () => cursor.sideways(1),
    arrowup: () => cursor.along(1),
    arrowdown: () => cursor.along(-1),
    enter: () => cursor.act(false),
    " ": () => cursor.act(true),
    backspace: () => cursor.putBack(),
  };
  const commands: Record<string, () => void> = {
    d: () => table.turnStock(),
    w: () => cursor.goToNamed("w"),
    c: () => cursor.goToNamed("c"),
    f: () => channel.send({ op: "finish" }),
    h: () => channel.send({ op: table.board.offer && channel.settled ? "accept" : "fairHint" }),
    ...letters,
  };
  for (let n = 1; n <= 10; n++) commands[n % 10] = () => cursor.goToNamed(`t${n}`);

  const commandFor = (event: KeyboardEvent): (() => void) | undefined => {
    const target = event.target as Element;
    if (isTextBox(target) || target.closest(".sw-panel, option")) return undefined;
    if (event.defaultPrevented || isForHost(event)) return undefined;
    // Many keyboards need Alt or AltGr for a bracket.
    if (event.altKey) return /^[[\]]$/.test(event.key) ? commands[event.key] : undefined;
    const go = (op: "undo" | "redo") => () => channel.send({ op, held: event.repeat });
    const history = { z: go(event.shiftKey ? "redo" : "undo"), y: go("redo") };
    if (event.ctrlKey || event.metaKey) return commandIn(history, event);
    const onward = event.key === "Enter" && !isControl(target) && afterTheEnd(table);
    // A key that is still held from the last move must not sweep the win away.
    if (onward) return () => event.repeat || !channel.settled || channel.send(onward);
    return commandIn({ ...commands, ...history, ...(isControl(target) ? {} : cursorKeys) }, event);
  };

  root.addEventListener("keydown", (event) => {
    const command = commandFor(event);
    const isOnPicker = isOnBar(event.target) && event.target instanceof HTMLSelectElement;
    // A stray letter would choose the variant that begins with it.
    const isStray = isOnPicker && /^\S$/.test(event.key) && !event.ctrlKey && !event.metaKey;
    if (command || isStray) event.preventDefault();
    if (command && isOnBar(event.target)) root.focus({ preventScroll: true });
    command?.();
  });

  const closeSomething = (target: Node): boolean => {
    const { panel, sheet } = table;
    if (cursor.putBack()) return true;
    // With the focus inside it, a sheet may have a question to close first.
    const open = panel ?? (sheet?.element.contains(target) ? undefined : sheet);
    open?.toggle();
    return !!open;
  };
  // Before the root's own Escape, which leaves the table.
  root.addEventListener(
    "keydown",
    (event) => {
      if (event.key !== "Escape" || event.isComposing) return;
      if (event.target instanceof HTMLOptionElement) return; // it closes the picker
      if (!closeSomething(event.target as Node)) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    },
    { capture: true },
  );
  root.addEventListener("pointerdown", () => cursor.hide(), { capture: true });
  root.addEventListener("blur", () => cursor.hide());
}
