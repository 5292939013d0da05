/** Pointing at a card marks its copies and its neighbours in a build, and spreads a tight pile. */
import { type Face, HIDDEN, words } from "./protocol";
import { faceAt, isTableau, type Spot } from "./scene";
import type { Table } from "./table";

export const RELATIONS = ["sw-copy", "sw-goes-on", "sw-takes"] as const;
const MARK_AFTER_MS = 200;
export const SPREAD_AFTER_MS = 550;

/** How a card stands to the one that is being looked for. */
export function relation(table: Table, face: Face): (typeof RELATIONS)[number] | undefined {
  const sought = table.board.options.mark_related
    ? (table.picked?.card ?? table.pointedAt)
    : undefined;
  if (!sought || face === HIDDEN) return undefined;
  const { takes } = table.board.rules;
  if (face === sought) return "sw-copy";
  if (words(takes[face]).includes(sought)) return "sw-goes-on";
  return words(takes[sought]).includes(face) ? "sw-takes" : undefined;
}

function markRelatives(table: Table): void {
  const { scene, felt } = table;
  const found = new Map(RELATIONS.map((name): [string, Spot[]] => [name, []]));
  if (table.picked || table.pointedAt) {
    scene.piles.forEach((pile, number) => {
      pile.faces.forEach((face, index) => {
        const shows = pile !== scene.stock && !felt.layout?.cards[number]?.[index]?.buried;
        const onTop = index === pile.faces.length - 1;
        if (!shows || (pile.suit && !onTop)) return;
        const kind = relation(table, face);
        if (kind && (!pile.suit || kind === "sw-copy"))
          found.get(kind)?.push({ pile: number, index });
      });
    });
  }
  for (const [name, spots] of found) felt.mark(name, spots);
}

export function useFinder(table: Table): void {
  const { felt } = table;
  let under: Spot | undefined;
  let timers: number[] = [];

  const point = (spot: Spot | undefined): void => {
    if (spot?.pile === under?.pile && spot?.index === under?.index) return;
    under = spot;
    timers.forEach(clearTimeout);
    const leftPile = felt.spread && felt.spread.pile !== spot?.pile;
    if (leftPile) felt.spread = undefined;
    if (table.pointedAt || leftPile) table.pointAt(undefined);
    const pile = spot && table.scene.piles[spot.pile];
    if (!spot || !pile || pile === table.scene.stock) return;
    const spread = () => {
      if (felt.spread || felt.unfolded || !isTableau(pile) || table.picked) return;
      felt.spread = spot;
      table.render();
    };
    timers = [
      setTimeout(() => table.pointAt(faceAt(table.scene, spot)), MARK_AFTER_MS),
      setTimeout(spread, SPREAD_AFTER_MS),
    ];
  };

  for (const type of ["pointermove", "pointerdown"] as const) {
    felt.element.addEventListener(type, (event) => table.picked || point(felt.spotOf(event)));
  }
  felt.element.addEventListener("pointerleave", () => point(undefined));

  let moves = table.board.moves;
  table.onRender(() => {
    // After a move, another card lies under the pointer.
    if (under && moves !== table.board.moves) {
      timers.forEach(clearTimeout);
      table.pointedAt = undefined;
    }
    moves = table.board.moves;
    markRelatives(table);
  });
}
