/** What the table says: the message line, the counts and the clock. */
import { button, h, setAttribute, setText } from "../shared/dom";
import { iconButton } from "../shared/icons";
import type { Board, Request } from "./protocol";
import type { Table } from "./table";
import { capitalised, cardMoves, duration, gameName, movesAndDraws, progress } from "./wording";

/** For a game without a waste, and for one with. */
const TEXTS = {
  stuck: [
    "Stuck: no card can move. Undo, restart or deal again.",
    "Stuck: no card can move, however much you draw. Undo, restart or deal again.",
  ],
  deadEnd: [
    "Dead end: no more cards can be brought home.",
    "Dead end: nothing can turn up a card, play from the stock or bring more home.",
  ],
};
const has = ({ piles }: Board, kind: string) => piles.some((pile) => pile.kind === kind);
const textFor = (kind: keyof typeof TEXTS, board: Board) => TEXTS[kind][+has(board, "waste")] ?? "";

const HOW_TO_MOVE = "Drag a card, or click to send it to its best place.";

function welcome(board: Board): string {
  return [
    HOW_TO_MOVE,
    has(board, "stock") && `Click the stock to ${has(board, "waste") ? "draw" : "deal a row"}.`,
    has(board, "cells") && "A cell holds any one card.",
    board.rules.wholeSuits && "Only a whole suit goes home.",
  ]
    .filter(Boolean)
    .join(" ");
}

const SAVED_TEXT = "This is a saved copy of the game. Run the notebook to play.";
const SMALL_TEXT = "The cards are small here.";

const RESUME = "run Solitaire.resume() to get the game back";

const PUZZLE_KINDS: Record<string, string> = { solved: "won", missed: "refused", shown: "info" };

interface Message {
  text: string;
  kind: string;
  action?: { label: string; request: Request | "fullScreen" };
}

function ending(board: Board): Message {
  const length = movesAndDraws(cardMoves(board), board.draws);
  if (board.win === "own") return { text: `Won in ${length}.`, kind: "won" };
  if (board.win === "helped") return { text: `Won with hints in ${length}.`, kind: "won" };
  return { text: `Played out in ${length}.`, kind: "quiet" };
}

function deadEnd(board: Board): Message {
  const [{ canBackOut, offer }, text] = [board, textFor("deadEnd", board)];
  if (!canBackOut) return { text: `${text} Deal again.`, kind: "refused" };
  const action = { label: "Back out", request: { op: "backOut" } } as const;
  return { text, kind: "refused", action: offer ? undefined : action };
}

function opening({ felt: { layout }, root, board }: Table): Message {
  const isSmall = layout && layout.card.index > layout.card.width;
  const hasMoreRoom = screen.width > root.offsetWidth + 60 && !("full" in root.dataset);
  if (!isSmall || !hasMoreRoom) return { text: welcome(board), kind: "quiet" };
  return { text: SMALL_TEXT, kind: "offer", action: { label: "Enlarge", request: "fullScreen" } };
}

function whichDeal(deal: string, namesake: string): Message {
  const [text, label] = deal.startsWith("ms")
    ? [`This is Microsoft's deal ${namesake}.`, "Deal ours"]
    : [`This is our deal ${deal}. Microsoft's is another: ${namesake}.`, "Deal Microsoft's"];
  return { text, kind: "offer", action: { label, request: { op: "deal", deal: namesake } } };
}

/** `read` is the number of a refusal that the player has moved on from. */
function message(table: Table, read?: number): Message {
  const { channel, board, sheet } = table;
  const { unfinished, puzzle } = board;
  if (channel.isSaved) return { text: SAVED_TEXT, kind: "quiet" };
  if (channel.late)
    return { text: channel.lateText(board.hasLibrary ? RESUME : undefined), kind: "error" };
  if (board.thinking) return { text: board.thinking, kind: "quiet" };
  if (board.notice && board.notice.number !== read) return board.notice;
  if (puzzle) return { text: puzzle.text, kind: PUZZLE_KINDS[puzzle.status] ?? "quiet" };
  if (board.deadEnd) return deadEnd(board);
  if (board.status === "stuck") return { text: textFor("stuck", board), kind: "refused" };
  if (board.status === "won") return ending(board);
  if (board.note) return { text: board.note, kind: "note" };
  if (board.namesake && !board.steps && !board.offer) return whichDeal(board.deal, board.namesake);
  if (unfinished && !board.offer) {
    return {
      text: `Unfinished: ${gameName(unfinished)}, ${progress(unfinished)}.`,
      kind: "offer",
      action: { label: "Continue", request: { op: "open", game: unfinished.id } },
    };
  }
  return board.steps || sheet ? { text: "", kind: "quiet" } : opening(table);
}

export function messageLine(table: Table, fullScreen: () => void): HTMLElement {
  const text = h("span", { role: "status" });
  let read: number | undefined;
  const offer = button("", () => {
    const request = message(table, read).action?.request ?? { op: "accept" };
    table.root.focus({ preventScroll: true });
    if (request === "fullScreen") fullScreen();
    else table.channel.send(request);
  });
  const line = h("div", { class: "sw-message" }, text, offer, verdictBadge(table));
  // Left up, a refusal would seem to be about whatever the player tries next.
  const moveOn = (event: Event) => {
    const { notice } = table.board;
    const isCopying = line.contains(event.target as Node) || (event as KeyboardEvent).ctrlKey;
    if (notice?.kind !== "refused" || notice.number === read || isCopying) return;
    read = notice.number;
    table.render();
  };
  for (const type of ["pointerdown", "keydown"])
    table.root.addEventListener(type, moveOn, { capture: true });
  table.onRender(() => {
    const { text: said, kind, action } = message(table, read);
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
    const running = Math.min(
      (performance.now() - heardAt) / 1000,
      table.channel.isSaved ? 0 : board.clockRunsFor,
    );
    setText(element, duration(board.seconds + running));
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
  const [moves, draws, home] = [
    h("span"),
    h("span", { class: "sw-extra" }),
    h("span", { class: "sw-extra" }),
  ];
  table.onRender(() => {
    const { board, scene } = table;
    const atHome = scene.foundations.reduce((sum, { faces }) => sum + faces.length, 0);
    setText(moves, `Moves ${cardMoves(board)}`);
    setText(draws, `Draws ${board.draws}`);
    draws.hidden = !scene.stock;
    setText(home, `Home ${atHome}/${board.rules.cards}`);
  });
  return h("span", { class: "sw-counts" }, moves, draws, home, clock(table));
}

/** Beside the waste's label or under the stock, unless draws are single and passes unlimited. */
export function passLabel(table: Table): HTMLElement {
  const label = h("span", { class: "sw-pass" });
  table.onRender(() => {
    const { pass, draw, rules } = table.board;
    const { slots = [], atSides } = table.felt.layout ?? {};
    const parts = [
      rules.passes && `pass ${pass}/${rules.passes}`,
      (rules.passes || draw > 1) && `draw ${draw}`,
    ];
    setText(label, parts.filter(Boolean).join(atSides ? "\n" : ", "));
    const { x = 0, y = 0, width = 0, height = 0 } = slots[atSides ? 0 : 1] ?? {};
    const [left, top] = [`${x + width / 2}px`, `${atSides ? y + height + 3 : 3}px`];
    if (label.style.left !== left || label.style.top !== top)
      Object.assign(label.style, { left, top });
  });
  return label;
}

const BADGES = {
  winnable: "✓ Winnable",
  "by hand": "Needs Auto off",
  lost: "✕ Lost",
  unknown: "? Unknown",
  checking: "Checking…",
};

function verdictBadge(table: Table): HTMLElement {
  const badge = h("span", { class: "sw-badge", role: "status" });
  table.onRender(() => {
    const { board, channel } = table;
    // A verdict holds only for the position that Python last saw.
    const verdict = board.badge && (channel.settled ? board.badge : "checking");
    badge.hidden = !verdict;
    const how = verdict === "by hand" ? "a win was found only with it off" : "as it is set";
    setAttribute(badge, "title", `With every card known. Automatic play: ${how}.`);
    setAttribute(badge, "data-verdict", verdict);
    setText(badge, verdict ? BADGES[verdict] : "");
  });
  return badge;
}
