/** What surrounds the tree: the toolbar, the selected node's board, and the message line. */
import { button, h, setAttribute, setText } from "../shared/dom";
import type { Explorer } from "./explorer";
import { exportSvg } from "./export";
import { frontierList } from "./frontier";
import type { Palette } from "./glyphs";
import { viewCommands } from "./input";
import { barLegend } from "./legend";
import type { Board } from "./protocol";

const KINDS = {
  plain: "",
  end: "The game is over.",
  win: "A win.",
  dead: "A dead end.",
  repeat: "A repeat: this state is in the tree already.",
  chance: "A chance node.",
  hidden: "This move turns up a hidden card. What follows shows once it is played.",
};
const ROLES = {
  max: "MAX takes the highest value.",
  min: "MIN takes the lowest value.",
  end: "",
  chance: "Chance: adds up each outcome's value times its probability.",
  "": "",
};
const PLAYED = ["", "Played, on another line.", "Played, on the current line."];
const MOVES_LISTED = 10;

export function toolbar(explorer: Explorer, fullScreen: HTMLElement): HTMLElement {
  const { zoomIn, zoomOut, fit } = viewCommands(explorer);
  const key = h("span", { class: "sw-legend" });
  const peek = button("Show hidden cards' moves", () =>
    explorer.channel.send({ op: "peek", on: explorer.drawing.hiding }),
  );
  peek.title = "This gives away cards that the player has not seen";
  let shown: [Palette?, boolean?] = [];
  explorer.onRender(() => {
    const { palette } = explorer;
    const { linked, hiding } = explorer.drawing;
    peek.hidden = !linked;
    setAttribute(peek, "aria-pressed", `${!hiding}`);
    if (shown[0] === palette && shown[1] === hiding) return;
    shown = [palette, hiding];
    key.replaceChildren(...barLegend(explorer.drawing, palette));
  });
  peek.hidden = true;
  return h(
    "div",
    { class: "sw-bar" },
    button("+", zoomIn, { "aria-label": "Zoom in" }),
    button("−", zoomOut, { "aria-label": "Zoom out" }),
    button("Fit", fit),
    key,
    peek,
    button("Export SVG", () => exportSvg(explorer)),
    fullScreen,
  );
}

function whatItIs({ drawing, selected, moment }: Explorer): string {
  if (moment?.isPruned(selected)) return "Pruned: the search never looks below it.";
  const kind = drawing.kind[selected] ?? "plain";
  const role = ROLES[drawing.trace?.role[selected] ?? ""];
  return (kind === "win" || kind === "dead" ? "" : role) || KINDS[kind];
}

/** A state's own HTML runs no script there, and its styles stay inside. */
function boardElement({ kind, source, text }: Board): HTMLElement {
  if (kind === "text") return h("pre", {}, text);
  if (kind === "html") return h("iframe", { sandbox: "", srcdoc: source, title: text });
  return h("img", { alt: text, src: `data:image/svg+xml,${encodeURIComponent(source)}` });
}

export function boardPanel(explorer: Explorer): HTMLElement {
  let board: HTMLElement = h("span");
  const caption = h("p", { "aria-live": "polite" });
  let shown = "";
  explorer.onRender(() => {
    const { drawing, selected, moment } = explorer;
    const { state, isSaved } = explorer.channel;
    const isKnown = !isSaved || selected === state.selected;
    const now = isKnown ? state.board : drawing.boards?.[selected];
    const key = now ? now.source + now.text : "";
    if (shown !== key) {
      shown = key;
      const next = now ? boardElement(now) : h("span");
      next.classList.add("sw-state");
      board.replaceWith(next);
      board = next;
    }
    const moves: string[] = [];
    for (let id = selected; (drawing.parent[id] ?? -1) >= 0; id = drawing.parent[id] ?? -1) {
      moves.unshift(drawing.edge[id] ?? "");
    }
    const path = `After ${moves.length > MOVES_LISTED ? "… " : ""}${moves.slice(-MOVES_LISTED).join(", ")}.`;
    const lines = [
      whatItIs(explorer),
      moment?.score(selected),
      (selected === moment?.current || moment?.isLast) && moment.note,
      moves.length && PLAYED[drawing.played[selected] ?? 0],
      moves.length ? path : "The root.",
    ];
    setText(caption, lines.filter(Boolean).join("\n"));
  });
  return h("div", { class: "sw-board" }, board, caption, frontierList(explorer));
}

function summary({ drawing: { trace, parent, linked }, channel }: Explorer): string {
  const shown = parent.length.toLocaleString("en");
  if (channel.isSaved && !trace)
    return "This is a saved copy. Run the notebook to expand the tree.";
  if (linked)
    return `${shown} nodes. Click one to take the table there; ← and → follow the line last played. No move is lost.`;
  if (!trace)
    return `${shown} nodes. Click one to expand it; drag to pan. Arrow keys, Enter, + and − work too.`;
  if (trace.allNodes === parent.length)
    return `${shown} nodes. Press play, or step with the comma and full-stop keys.`;
  const all = trace.allNodes.toLocaleString("en");
  return `Showing ${shown} of ${all} nodes: the first, and the winning path. The rest are folded, and their steps skipped.`;
}

export function messageLine(explorer: Explorer): HTMLElement {
  const line = h("div", { class: "sw-note", role: "status" });
  explorer.onRender(() => {
    const { late, settled, state } = explorer.channel;
    setText(line, late ? explorer.channel.lateText() : (state.notice?.text ?? summary(explorer)));
    setAttribute(explorer.root, "data-settled", `${settled}`);
  });
  return line;
}
