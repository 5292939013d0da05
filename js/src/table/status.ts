/** What the table says: the message line, the counts and the clock. */
import { button, h, setAttribute, setText } from "../shared/dom";
import { iconButton } from "../shared/icons";
import type { Board, Request } from "./protocol";
import type { Table } from "./table";
import { capitalised, cardMoves, duration, gameName, movesAndDraws, progress } from "./wording";

const STUCK_TEXT = "Stuck: no card can move, however much you draw. Undo, restart or deal again.";
const DEAD_END_TEXT =
  "Dead end: nothing can turn up a card, play from the stock or bring more home.";
const OPENING_TEXT = "Drag a card, or click to send it to its best place. Click the stock to draw.";

const RESUME = "run Solitaire.resume() to get the game back";

interface Message {
  text: string;
  kind: string;
  action?: { label: string; request: Request };
}

function ending(board: Board): Message {
  const length = movesAndDraws(cardMoves(board), board.draws);
  if (board.win === "own") return { text: `Won in ${length}.`, kind: "won" };
  if (board.win === "helped") return { text: `Won with hints in ${length}.`, kind: "won" };
  return { text: `Played out in ${length}.`, kind: "quiet" };
}

function deadEnd({ canBackOut, offer }: Board): Message {
  if (!canBackOut) return { text: `${DEAD_END_TEXT} Deal again.`, kind: "refused" };
  const action = { label: "Back out", request: { op: "backOut" } } as const;
  return { text: DEAD_END_TEXT, kind: "refused", action: offer ? undefined : action };
}

function message({ channel, board, sheet }: Table): Message {
  const { unfinished } = board;
  if (channel.late)
    return { text: channel.lateText(board.hasLibrary ? RESUME : undefined), kind: "error" };
  if (board.thinking) return { text: board.thinking, kind: "quiet" };
  if (board.notice) return board.notice;
  if (board.deadEnd) return deadEnd(board);
  if (board.status === "stuck") return { text: STUCK_TEXT, kind: "refused" };
  if (board.status === "won") return ending(board);
  if (board.note) return { text: board.note, kind: "note" };
  if (unfinished && !board.offer) {
    return {
      text: `Unfinished: ${gameName(unfinished)}, ${progress(unfinished)}.`,
      kind: "offer",
      action: { label: "Continue", request: { op: "open", game: unfinished.id } },
    };
  }
  return { text: board.steps || sheet ? "" : OPENING_TEXT, kind: "quiet" };
}

export function messageLine(table: Table): HTMLElement {
  const text = h("span", { role: "status" });
  const offer = button("", () => {
    table.root.focus({ preventScroll: true });
    table.channel.send(message(table).action?.request ?? { op: "accept" });
  });
  const line = h("div", { class: "sw-message" }, text, offer);
  table.onRender(() => {
    const { text: said, kind, action } = message(table);
    setText(offer, action?.label ?? table.board.offer ?? "");
    offer.hidden = !offer.textContent;
    setText(text, kind === "note" ? said : capitalised(said));
    setAttribute(line, "data-kind", kind);
    setAttribute(table.root, "data-status", table.board.status);
    table.root.classList.toggle("sw-late", table.channel.late);
    setAttribute(table.root, "data-settled", `${table.channel.settled}`);
  });
  return line;
}

/** Trouble with saving lasts, so it has lines of its own, and hides no other message. */
export function warnings(table: Table): HTMLElement[] {
  const dismiss = iconButton("close", "Dismiss", () => {
    table.root.focus({ preventScroll: true });
    table.channel.send({ op: "dismiss" });
  });
  const warning = (about: "saveError" | "libraryError", ...buttons: HTMLElement[]) => {
    const text = h("span", { role: "alert" });
    const line = h("div", { class: "sw-warning" }, text, ...buttons);
    table.onRender(() => {
      line.hidden = !table.board[about];
      setText(text, capitalised(table.board[about] ?? ""));
    });
    return line;
  };
  return [warning("saveError"), warning("libraryError", dismiss)];
}

function clock(table: Table): HTMLElement {
  const element = h("span", { role: "timer", "aria-label": "Time" });
  let board = table.board;
  let heardAt = performance.now();
  const show = () => {
    const running = Math.min((performance.now() - heardAt) / 1000, board.clockRunsFor);
    setText(element, duration(board.seconds + running));
  };
  table.onRender(() => {
    if (board !== table.board) [board, heardAt] = [table.board, performance.now()];
    show();
  });
  // A hidden tab stops the clock.
  const report = () => table.channel.send({ op: "visible", on: !document.hidden });
  document.addEventListener("visibilitychange", report, { signal: table.signal });
  queueMicrotask(report); // once the view is built
  const timer = setInterval(show, 500);
  table.signal.addEventListener("abort", () => clearInterval(timer));
  return element;
}

export function counts(table: Table): HTMLElement {
  const [moves, draws, home] = [h("span"), h("span"), h("span")];
  table.onRender(() => {
    const { board, scene } = table;
    const atHome = scene.foundations.reduce((sum, { faces }) => sum + faces.length, 0);
    setText(moves, `Moves ${cardMoves(board)}`);
    setText(draws, `Draws ${board.draws}`);
    setText(home, `Home ${atHome}/${board.rules.cards}`);
  });
  return h("span", { class: "sw-counts" }, moves, draws, home, clock(table));
}

/** Beside the waste's label or under the stock, unless draws are single and passes unlimited. */
export function passLabel(table: Table): HTMLElement {
  const label = h("span", { class: "sw-pass" });
  table.onRender(() => {
    const { pass, draw, rules } = table.board;
    const { slots = [], cardWidth = 0, cardHeight = 0, atSides } = table.felt.layout ?? {};
    const parts = [
      rules.passes && `pass ${pass}/${rules.passes}`,
      (rules.passes || draw > 1) && `draw ${draw}`,
    ];
    setText(label, parts.filter(Boolean).join(atSides ? "\n" : ", "));
    const { x = 0, y = 0 } = slots[atSides ? 0 : 1] ?? {};
    const left = `${x + cardWidth / 2 + (atSides ? 0 : 18)}px`;
    const top = `${atSides ? y + cardHeight + 3 : 3}px`;
    if (label.style.left !== left || label.style.top !== top)
      Object.assign(label.style, { left, top });
  });
  return label;
}

const BADGES = {
  winnable: "✓ Winnable",
  lost: "✕ Lost",
  unknown: "? Unknown",
  checking: "Checking…",
};

export function verdictBadge(table: Table): HTMLElement {
  const title = "With every card known, and automatic play off";
  const badge = h("span", { class: "sw-badge", role: "status", title });
  table.onRender(() => {
    const { board, channel } = table;
    // A verdict holds only for the position that Python last saw.
    const verdict = board.badge && (channel.settled ? board.badge : "checking");
    badge.hidden = !verdict;
    setAttribute(badge, "data-verdict", verdict);
    setText(badge, verdict ? BADGES[verdict] : "");
  });
  return badge;
}
