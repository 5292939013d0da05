/** What the table says: the message line, the counts and the clock. */
import { LATE_TEXT } from "../shared/channel";
import { button, h, setAttribute, setText } from "../shared/dom";
import type { Table } from "./table";

const STUCK_TEXT = "Stuck: no card can move, however much you draw. Undo, restart or deal again.";
const OPENING_TEXT = "Drag a card, or click to send it to its best place. Click the stock to draw.";

function message({ channel, board }: Table): { text: string; kind: string } {
  if (channel.late) return { text: LATE_TEXT, kind: "error" };
  if (board.saveError) return { text: board.saveError, kind: "error" };
  if (board.thinking) return { text: board.thinking, kind: "quiet" };
  if (board.notice) return board.notice;
  if (board.status === "stuck") return { text: STUCK_TEXT, kind: "refused" };
  if (board.status === "won") return { text: `Won in ${board.moves} moves.`, kind: "won" };
  if (board.note) return { text: board.note, kind: "note" };
  return { text: board.steps ? "" : OPENING_TEXT, kind: "quiet" };
}

function capitalised(text: string): string {
  return text.replace(/^[a-z]+(?![\w:])/, (word) => word.charAt(0).toUpperCase() + word.slice(1));
}

export function messageLine(table: Table): HTMLElement {
  const text = h("span", { role: "status" });
  const offer = button("", () => {
    table.root.focus({ preventScroll: true });
    table.channel.send({ op: "accept" });
  });
  const line = h("div", { class: "sw-message" }, text, offer);
  table.onRender(() => {
    setText(offer, table.board.offer ?? "");
    offer.hidden = !table.board.offer;
    const { text: said, kind } = message(table);
    setText(text, kind === "note" ? said : capitalised(said));
    setAttribute(line, "data-kind", kind);
    setAttribute(table.root, "data-status", table.board.status);
    table.root.classList.toggle("sw-late", table.channel.late);
    setAttribute(table.root, "data-settled", `${table.channel.settled}`);
  });
  return line;
}

function clock(table: Table): HTMLElement {
  const element = h("span", { role: "timer", "aria-label": "Time" });
  let board = table.board;
  let heardAt = performance.now();
  const show = () => {
    const running = Math.min((performance.now() - heardAt) / 1000, board.clockRunsFor);
    const seconds = Math.floor(board.seconds + running);
    setText(element, `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`);
  };
  table.onRender(() => {
    if (board !== table.board) [board, heardAt] = [table.board, performance.now()];
    show();
  });
  const timer = setInterval(show, 500);
  table.signal.addEventListener("abort", () => clearInterval(timer));
  return element;
}

export function counts(table: Table): HTMLElement {
  const [moves, home] = [h("span"), h("span")];
  table.onRender(() => {
    const { board, scene } = table;
    const atHome = scene.foundations.reduce((sum, { faces }) => sum + faces.length, 0);
    setText(moves, `Moves ${board.moves}`);
    setText(home, `Home ${atHome}/${board.rules.cards}`);
  });
  return h("span", { class: "sw-counts" }, moves, home, clock(table));
}

/** Beside the waste's label, unless draws are single and passes unlimited. */
export function passLabel(table: Table): HTMLElement {
  const label = h("span", { class: "sw-pass" });
  table.onRender(() => {
    const { pass, draw, rules } = table.board;
    const { slots = [], cardWidth = 0 } = table.felt.layout ?? {};
    const parts = [
      rules.passes && `pass ${pass}/${rules.passes}`,
      (rules.passes || draw > 1) && `draw ${draw}`,
    ];
    setText(label, parts.filter(Boolean).join(", "));
    const left = `${(slots[1]?.x ?? 0) + cardWidth / 2 + 18}px`;
    if (label.style.left !== left) label.style.left = left;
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
