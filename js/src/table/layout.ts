/** Pure geometry: where every slot and card goes, and what lies under a point. */
import {
  column,
  doubled,
  isTooClose,
  offsets,
  openOut,
  type Placed,
  readableLength,
  squeezeFor,
  unfold,
} from "./columns";
import { FAN_STEP, type Plan, planFor, type Room } from "./plans";
import type { Face } from "./protocol";
import type { Scene, Spot } from "./scene";
import { around, type CardSize, FOOT, INDEX_HEIGHT, overlap, type Point, type Rect } from "./sizes";

// In card widths.
const [ROW_STEP, ROWS_SPAN] = [0.2, 1.5];

export interface Layout {
  width: number;
  height: number;
  card: CardSize;
  /** Whether the stock and the foundations flank the tableau, rather than lie above it. */
  atSides: boolean;
  /** The height that keeps every card readable and every top card whole. */
  needed: number;
  /** The pile that is laid out over its neighbours. */
  unfolded?: number;
  /** Where a new deal flies in from. */
  deck: Point;
  /** By pile number. A card at rest has the size of its pile's slot. */
  slots: Rect[];
  cards: Placed[][];
}

export interface Wishes extends Room {
  /** Cards per draw. */
  fan: number;
  /** Whether a pile that is too long to read may take two columns. */
  doublesUp?: boolean;
  spread?: Spot;
  unfolded?: number;
}

/** Whether a card is covered, in a pile so closed up that a finger could hit its neighbour. */
export function isTight(layout: Layout, { pile, index }: Spot): boolean {
  const cards = layout.cards[pile] ?? [];
  return index < cards.length - 1 && cards.some(({ isSliver }) => isSliver);
}

function stack(faces: Face[], slot: Point, fanned: number, { fanStep, card }: Plan): Placed[] {
  const first = Math.max(faces.length - fanned, 0);
  const shows = fanStep.x / FAN_STEP + fanStep.y / INDEX_HEIGHT;
  return faces.map((_, i) => ({
    x: slot.x + Math.max(i - first, 0) * fanStep.x,
    y: slot.y + Math.max(i - first, 0) * fanStep.y,
    squeeze: i >= first && i < faces.length - 1 ? squeezeFor((shows + 2) / card.index) : 1,
    buried: i < first - 1,
  }));
}

/** A back for each row that is left to deal. The next row lies on top, where the count is. */
function rows(faces: Face[], slot: Point, piles: number, plan: Plan, mirrored: boolean): Placed[] {
  const count = Math.ceil(faces.length / piles);
  const step = plan.card.width * Math.min(ROW_STEP, ROWS_SPAN / count);
  const [across, down] = plan.atSides ? [0, step] : [mirrored ? -step : step, 0];
  return faces.map((_, i) => {
    const fromTop = faces.length - 1 - i;
    const row = Math.floor(fromTop / piles);
    const at = { x: Math.round(slot.x + row * across), y: Math.round(slot.y + row * down) };
    return { ...at, squeeze: 1, buried: fromTop % piles > 0 };
  });
}

export function layOut(scene: Scene, room: Wishes): Layout {
  const { width, height, unfolded, mirrored = false } = room;
  const plan = planFor(scene, room);
  const { card, atSides, stock, waste, foundations, cells, tableau } = plan;
  const bottom = height - room.reserved - FOOT;
  const fanned = Math.min(room.fan, 3);
  const free = { stock: [stock], waste: [waste], foundations, cells, tableau };
  const fanEnd = scene.waste ? waste.y + (fanned - 1) * plan.fanStep.y : 0;
  let needed = Math.max(fanEnd, ...cells.map(({ y }) => y)) + card.height;
  const slots: Rect[] = [];

  const cards = scene.piles.map(({ kind, fan, faces }, number) => {
    const slot = free[kind].shift() ?? stock;
    slots.push({ width: card.width, height: card.height, ...slot });
    if (fan === "rows") return rows(faces, slot, scene.tableau.length, plan, mirrored);
    if (fan !== "column") return stack(faces, slot, fan === "spread" ? fanned : 1, plan);
    needed = Math.max(needed, slot.y + readableLength(faces, card));
    if (number === unfolded) return unfold(faces, slot, room, card);
    const ys = offsets(faces, bottom - slot.y, card, atSides).map((y) => y + slot.y);
    if (room.doublesUp && isTooClose(ys, faces, card)) return doubled(faces, slot, bottom, card);
    if (room.spread?.pile === number) openOut(ys, faces, room.spread.index, bottom, card);
    return column(slot.x, ys, faces, card);
  });
  needed = Math.ceil(needed) + FOOT;
  return { width, height, card, atSides, needed, unfolded, deck: stock, slots, cards };
}

/** Around all the foundations, or all the cells. */
export function areaOf(name: string, scene: Scene, layout: Layout): Rect {
  return around(layout.slots.filter((_, pile) => scene.piles[pile]?.name === name));
}

/** Where a drop counts as aimed at a pile: its whole column, or all the foundations or cells. */
export function dropZones(scene: Scene, layout: Layout): Map<string, Rect> {
  const zones = new Map([["f", areaOf("f", scene, layout)]]);
  if (scene.cells.length) zones.set("c", areaOf("c", scene, layout));
  scene.piles.forEach((pile, number) => {
    const slot = layout.slots[number];
    if (slot && scene.tableau.includes(pile))
      zones.set(pile.name, { ...slot, height: layout.height - slot.y });
  });
  return zones;
}

export function spotAt(layout: Layout, point: Point): Spot | undefined {
  const { slots, cards, unfolded } = layout;
  const covers = (rect: Rect) => overlap(rect, { ...point, width: 1e-3, height: 1e-3 }) > 0;
  const indexIn = (pile: number): number => {
    const slot = slots[pile];
    return (slot && cards[pile]?.findLastIndex(({ x, y }) => covers({ ...slot, x, y }))) ?? -1;
  };
  const pile =
    unfolded !== undefined && indexIn(unfolded) >= 0
      ? unfolded
      : slots.findLastIndex((slot, pile) => indexIn(pile) >= 0 || covers(slot));
  return pile < 0 ? undefined : { pile, index: indexIn(pile) };
}
