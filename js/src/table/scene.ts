/** The cards to show: Python's last board, plus guesses at the moves it has not yet answered. */
import { RANKS, rankOf, suitOf } from "./cards";
import type { CellSlots } from "./cells";
import { type Cards, type Face, type Kind, type SentPile, words } from "./protocol";

/** What lies in one slot. Every foundation has the name "f", and every cell "c". */
export interface Pile extends Omit<SentPile, "cards"> {
  /** Bottom first. */
  faces: Face[];
  suit?: string;
}

export interface Scene {
  /** A pile's index here is its number. */
  piles: Pile[];
  stock?: Pile;
  waste?: Pile;
  foundations: Pile[];
  cells: Pile[];
  tableau: Pile[];
}

/** A card's place; index -1 is the empty pile itself. */
export interface Spot {
  pile: number;
  index: number;
}

export type Guess = "stock" | { card: Face; from: string; to: string };

export const isTableau = (pile: Pile): boolean => pile.kind === "tableau";

/** A King that leads a whole suit goes to an empty one. */
export function foundationFor(scene: Scene, card: Face): Pile | undefined {
  const own = scene.foundations.filter(({ suit }) => suit === suitOf(card));
  const ofHeight = (height: number) => own.find(({ faces }) => faces.length === height);
  return ofHeight(rankOf(card) - 1) ?? ofHeight(0);
}

export const rowsLeft = ({ stock, tableau }: Scene): number =>
  stock?.fan === "rows" ? Math.ceil(stock.faces.length / tableau.length) : 0;

export const emptyCell = (scene: Scene): Pile | undefined =>
  scene.cells.find(({ faces }) => !faces.length);

function guessMove(scene: Scene, card: Face, from: string, to: string): void {
  const source = scene.piles.findLast(
    ({ name, fan, faces }) => name === from && (fan !== "apart" || faces.at(-1) === card),
  );
  const alike: Record<string, Pile | undefined> = {
    f: foundationFor(scene, card),
    c: emptyCell(scene),
  };
  const target = to in alike ? alike[to] : scene.piles.find((p) => p.name === to);
  const index = source?.faces.lastIndexOf(card) ?? -1;
  if (!source || !target || index < 0) return;
  const run = source.faces.splice(index);
  target.faces.push(...(to === "f" ? run.reverse() : run));
}

function inSlots({ cards, ...pile }: SentPile): Pile[] {
  if (pile.fan !== "apart") return [{ ...pile, faces: words(cards) }];
  return words(cards).map((top) => {
    if (pile.kind !== "foundations") return { ...pile, faces: top === "-" ? [] : [top] };
    const [suit, ranks] = [suitOf(top), [...RANKS.slice(0, rankOf(top))]];
    return { ...pile, suit, faces: ranks.map((rank) => rank + suit) };
  });
}

export function sceneWith(piles: Pile[]): Scene {
  const all = (kind: Kind) => piles.filter((pile) => pile.kind === kind);
  const [foundations, cells, tableau] = [all("foundations"), all("cells"), all("tableau")];
  return { piles, stock: all("stock")[0], waste: all("waste")[0], foundations, cells, tableau };
}

export function sceneOf(board: Cards, guesses: Guess[], slots: CellSlots): Scene {
  const scene = sceneWith(board.piles.flatMap(inSlots));
  const { stock, waste, cells } = scene;
  for (const guess of guesses) {
    if (guess !== "stock") {
      guessMove(scene, guess.card, guess.from, guess.to);
    } else if (waste && stock?.faces.length) {
      waste.faces.push(...stock.faces.splice(-board.draw).reverse());
    } else {
      // What a new pass draws, or whether a row may be dealt, is for Python to say.
      if (board.canRedeal) stock?.faces.push(...(waste?.faces.splice(0).reverse() ?? []));
      break;
    }
  }
  const seated = slots.seat(
    cells.flatMap(({ faces }) => faces),
    cells.length,
    board.game,
  );
  cells.forEach((cell, i) => {
    cell.faces = words(seated[i]);
  });
  return scene;
}

export function faceAt(scene: Scene, spot: Spot): Face | undefined {
  return scene.piles[spot.pile]?.faces[spot.index];
}
