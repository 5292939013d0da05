/** Pure geometry: a line from one card to another that keeps to the gaps between the piles. */
import type { Layout } from "./layout";
import type { Spot } from "./scene";
import { around, overlap, PITCH, type Point, type Rect } from "./sizes";

/** What it costs to cross a card, in pixels of a longer way round. */
const CROSSING = 1e4;
const CLEARANCE = 3;

/** The part of a card that the next one leaves free, or an empty pile's slot. */
function shownPart({ slots, cards }: Layout, { pile, index }: Spot): Rect {
  const [card, next] = [index, index + 1].map((at) => cards[pile]?.[at]);
  const rect = { ...(slots[pile] as Rect), ...card };
  return card && next && next.y > card.y ? { ...rect, height: next.y - card.y } : rect;
}

/** Out of one card's side, along the gutters and one free lane, and in at the other's side. */
export function route(layout: Layout, from: Spot, to: Spot): Point[] {
  const { slots, cards, card, height } = layout;
  const piles = slots.map((slot, pile) =>
    around([slot, ...(cards[pile] ?? []).map(({ x, y }) => ({ ...slot, x, y }))]),
  );
  const doors = (spot: Spot) => {
    const isTile = slots[spot.pile]?.height !== card.height;
    const gutter = isTile ? 1 : ((PITCH - 1) / 2) * card.width;
    const { x, y, width, height: tall } = shownPart(layout, spot);
    const level = Math.min(y + 0.7 * tall, height - 2 * CLEARANCE);
    const edges = [x, x + width];
    return edges.map((edge, side) => ({ edge, x: edge + (side ? gutter : -gutter), y: level }));
  };
  const lanes = piles
    .flatMap(({ y, height: tall }) => [y - CLEARANCE, y + tall + 2 * CLEARANCE])
    .filter((y) => y > 0 && y < height - CLEARANCE);
  const ways = doors(from).flatMap((out) =>
    doors(to).flatMap((into) =>
      [...new Set([into.y, out.y, ...lanes])].map((y) => [
        { x: out.edge, y: out.y },
        out,
        { x: out.x, y },
        { x: into.x, y },
        into,
        { x: into.edge, y: into.y },
      ]),
    ),
  );
  const cost = (way: Point[]) =>
    way.slice(1).reduce((sum, end, i) => {
      const leg = around([end, way[i] as Point].map((at) => ({ ...at, width: 0.1, height: 0.1 })));
      const crossed = piles.filter((pile) => overlap(pile, leg) > 0.1).length;
      return sum + leg.width + leg.height + CROSSING * crossed;
    }, 0);
  const costs = ways.map(cost);
  return ways[costs.indexOf(Math.min(...costs))] ?? [];
}
