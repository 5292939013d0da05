/** What a screen reader is told. */
import { h } from "../shared/dom";
import { spokenName, suitName, suitOf } from "./cards";
import { type Board, cardsIn, HIDDEN, words } from "./protocol";
import { isTableau, rowsLeft, type Scene, type Spot } from "./scene";
import type { Table } from "./table";
import { cardMoves, count, movesAndDraws } from "./wording";

const PILE_NAMES: Record<string, string> = {
  w: "the waste",
  f: "a foundation",
  c: "a cell",
  stock: "the stock",
};
const pileName = (name: string): string => PILE_NAMES[name] ?? `pile ${name.slice(1)}`;

export function describeSpot(scene: Scene, { pile: number, index }: Spot): string {
  const pile = scene.piles[number];
  if (!pile) return "";
  const face = pile.faces[index];
  if (pile.fan === "rows") return `Stock, ${count(rowsLeft(scene), "row")} to deal`;
  if (pile === scene.stock) return `Stock, ${pile.faces.length} cards`;
  if (pile.name === "c")
    return `${face ? spokenName(face) : "Empty"}, cell ${scene.cells.indexOf(pile) + 1}`;
  if (!face) return `${pileName(pile.name)}, empty`;
  if (!isTableau(pile)) return `${spokenName(face)}, on ${pileName(pile.name)}`;
  const hidden = pile.faces.filter((other) => other === HIDDEN).length;
  const depth = `card ${index + 1} of ${pile.faces.length}${hidden ? `, ${hidden} face down` : ""}`;
  return `${spokenName(face)}, ${pileName(pile.name)}, ${depth}`;
}

function describeStep(board: Board, { waste, tableau }: Scene): string {
  const tops = tableau.map(({ faces }) => (faces.length ? spokenName(faces.at(-1) ?? "") : "none"));
  const moves = words(board.last).map((move) => move.split(/[:-]/));
  const sentences = moves.map(([card = "", from = "", to = ""]) => {
    if (card === "draw") return waste ? "Drew." : `Dealt a row. On top: ${tops.join(", ")}.`;
    if (card === "redeal") return "Turned the waste over.";
    const isSuit = to === "f" && board.rules.wholeSuits;
    const what = isSuit ? `A whole suit of ${suitName(suitOf(card))}` : spokenName(card);
    return `${what} from ${pileName(from)} to ${pileName(to)}.`;
  });
  const sources = new Set(moves.map(([card, from]) => (card === "draw" ? "w" : (from ?? ""))));
  for (const name of sources) {
    const top = /^[wt]/.test(name) && cardsIn(board, name).at(-1);
    if (top) sentences.push(`${spokenName(top)} is on top of ${pileName(name)}.`);
  }
  return sentences.join(" ");
}

export function useSpeech(table: Table): (text: string) => void {
  const region = h("div", { class: "sw-spoken", "aria-live": "polite" });
  const say = (text: string) => region.replaceChildren(h("p", {}, text));
  let told = table.board;
  table.root.append(region);
  table.onRender(() => {
    const { board } = table;
    const place = () => movesAndDraws(cardMoves(board), board.draws);
    if (board.game !== told.game) say(`${board.rules.title}, deal ${board.deal}.`);
    else if (board.moves < told.moves) say(`Back to ${place()}.`);
    else if (board.moves > told.moves) say(describeStep(board, table.scene));
    else if (board.node !== told.node) say(`Another line, after ${place()}.`);
    told = board;
  });
  return say;
}
