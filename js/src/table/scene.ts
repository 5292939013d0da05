/** The cards to show: Python's last board, plus guesses at the moves it has not yet answered. */
import { RANKS, rankOf, suitOf } from "./cards";
import type { CellSlots } from "./cells";
import { type Cards, type Face, words } from "./protocol";

export interface Pile {
  /** The name that scripts use; every foundation is "f", and every cell "c". */
  name: string;
  /** Bottom first. */
  faces: Face[];
  suit?: string;
}

export interface Scene {
  stock: Pile;
  waste: Pile;
  foundations: Pile[];
  cells: Pile[];
  tableau: Pile[];
  /** All of the above, in that order; a pile's index here is its number. */
  piles: Pile[];
  /** Without one, the stock and the waste are empty and out of sight. */
  hasStock: boolean;
}

/** A card's place; index -1 is the empty pile itself. */
export interface Spot {
  pile: number;
  index: number;
}

export type Guess = "stock" | { card: Face; from: string; to: string };

export const isTableau = (pile: Pile): boolean => pile.name.startsWith("t");

export function foundationFor(scene: Scene, card: Face): Pile | undefined {
  return scene.foundations.find(
    ({ suit, faces }) => suit === suitOf(card) && faces.length === rankOf(card) - 1,
  );
}

export const emptyCell = (scene: Scene): Pile | undefined =>
  scene.cells.find(({ faces }) => !faces.length);

function guessMove(scene: Scene, card: Face, from: string, to: string): void {
  const source = scene.piles.findLast(
    ({ name, faces }) => name === from && ((name !== "f" && name !== "c") || faces.at(-1) === card),
  );
  const alike: Record<string, Pile | undefined> = {
    f: foundationFor(scene, card),
    c: emptyCell(scene),
  };
  const target = to in alike ? alike[to] : scene.piles.find((p) => p.name === to);
  const index = source?.faces.lastIndexOf(card) ?? -1;
  if (source && target && index >= 0) target.faces.push(...source.faces.splice(index));
}

export function sceneOf(board: Cards, guesses: Guess[], slots: CellSlots): Scene {
  const stock = { name: "stock", faces: words(board.stock).reverse() };
  const waste = { name: "w", faces: words(board.waste) };
  const foundations = board.foundations.map(([suit, height]) => ({
    name: "f",
    suit,
    faces: [...RANKS.slice(0, height)].map((rank) => rank + suit),
  }));
  const tableau = board.tableau.map((pile, i) => ({ name: `t${i + 1}`, faces: words(pile) }));
  const [held, { cells: length, hasStock }] = [words(board.cells), board.rules];
  const cells = Array.from({ length }, (_, i) => ({ name: "c", faces: held.slice(i, i + 1) }));
  const piles = [stock, waste, ...foundations, ...cells, ...tableau];
  const scene = { stock, waste, foundations, cells, tableau, piles, hasStock };
  for (const guess of guesses) {
    if (guess !== "stock") {
      guessMove(scene, guess.card, guess.from, guess.to);
    } else if (stock.faces.length) {
      waste.faces.push(...stock.faces.splice(-board.draw).reverse());
    } else {
      // What a new pass draws is for Python to say.
      if (board.canRedeal) stock.faces = waste.faces.splice(0).reverse();
      break;
    }
  }
  const seated = slots.seat(
    cells.flatMap(({ faces }) => faces),
    length,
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
