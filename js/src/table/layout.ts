/** Pure geometry: where every slot and card goes. Lengths are pixels unless named otherwise. */
import { clamp } from "../shared/dom";
import { type Face, HIDDEN } from "./protocol";
import type { Scene, Spot } from "./scene";

export interface Point {
  x: number;
  y: number;
}

export interface Rect extends Point {
  width: number;
  height: number;
}

export interface Placed extends Point {
  /** How far the corner index must shrink to fit the strip that shows; 1 is not at all. */
  squeeze: number;
  buried: boolean;
}

export interface Layout {
  width: number;
  height: number;
  cardWidth: number;
  cardHeight: number;
  /** Whether the stock and the foundations flank the tableau, rather than lie above it. */
  atSides: boolean;
  /** The height that keeps every card readable and every top card whole. */
  needed: number;
  /** The pile that is laid out over its neighbours. */
  unfolded?: number;
  /** By pile number. */
  slots: Point[];
  cards: Placed[][];
}

export interface Room {
  width: number;
  height: number;
  /** Cards per draw. */
  fan: number;
  fans: boolean;
  /** Whether there is a pass label to leave room for. */
  labelled: boolean;
  decks: number;
  /** Kept free at the bottom. */
  reserved: number;
  spread?: Spot;
  unfolded?: number;
}

/** Where the piles start. */
interface Plan {
  cardWidth: number;
  stock: Point;
  waste: Point;
  /** From one card of the waste's fan to the next. */
  fanStep: Point;
  foundations: Point[];
  tableau: Point[];
}

// In card widths.
const CARD_HEIGHT = 1.4;
const PITCH = 1.08;
const WIDEST_PITCH = 1.3;
const UP_STEP = 0.37;
const TIGHT_UP_STEP = 0.28;
const INDEX_HEIGHT = 0.34;
const DOWN_STEP = 0.14;
const TIGHT_DOWN_STEP = 0.055;
const SIDE_GAP = 0.25;
const FAN_STEP = 0.58;
const LAST_CARD_SHOWS = 0.45;
const LEAST_SHARE_KEPT = 0.85;

const MARGIN = 8;
const LABEL = 17;
const TOP = LABEL + 2;
const FOOT = 4;
const PASS_LABEL = 28;
/** The strips of covered cards: easily read, just legible, and large enough for a finger. */
const READABLE_UP = 16;
const READABLE_DOWN = 5;
const LEGIBLE_UP = 14;
const FINGER = 26;
/** In a short felt, this keeps the last of 25 cards whole. */
const LEGIBLE_UP_AT_SIDES = 11;

/** `room` is what the window leaves after the table's bars. */
export function feltHeight(width: number, room: number): number {
  return Math.round(clamp(width * 0.7, 340, clamp(room, 380, 590)));
}

function covered(faces: Face[]): { ups: number; downs: number } {
  const downs = faces.slice(0, -1).filter((face) => face === HIDDEN).length;
  return { downs, ups: Math.max(faces.length - 1 - downs, 0) };
}

const heightOf = (cardWidth: number): number => Math.round(cardWidth * CARD_HEIGHT);
const readableUp = (cardWidth: number): number => Math.min(READABLE_UP, UP_STEP * cardWidth);
const readableDown = (cardWidth: number): number =>
  clamp(READABLE_DOWN, TIGHT_DOWN_STEP * cardWidth, DOWN_STEP * cardWidth);

function readableLength(faces: Face[], cardWidth: number): number {
  const { ups, downs } = covered(faces);
  return ups * readableUp(cardWidth) + downs * readableDown(cardWidth) + heightOf(cardWidth);
}

/**
 * Offsets down a pile. Backs close up first, then faces. Only when those are barely legible do the
 * backs become lines, and then the last card runs off the edge.
 */
function offsets(faces: Face[], room: number, cardWidth: number, atSides: boolean): number[] {
  const { ups, downs } = covered(faces);
  const free = room - heightOf(cardWidth);
  const legible = Math.min(atSides ? LEGIBLE_UP_AT_SIDES : LEGIBLE_UP, TIGHT_UP_STEP * cardWidth);
  const backs = (up: number) => (free - ups * up) / (downs || 1);
  const thinnest = clamp(backs(legible), TIGHT_DOWN_STEP * cardWidth, readableDown(cardWidth));
  const longest = room - LAST_CARD_SHOWS * cardWidth;
  const down = Math.min(
    clamp(backs(UP_STEP * cardWidth), thinnest, DOWN_STEP * cardWidth),
    longest / (ups + downs || 1),
  );
  const share = (length: number) => (length - downs * down) / (ups || 1);
  const up = clamp(share(free), Math.min(legible, share(longest)), UP_STEP * cardWidth);
  let next = 0;
  return faces.map((face) => {
    const offset = next;
    next += face === HIDDEN ? down : up;
    return offset;
  });
}

/**
 * Open a compressed pile around one card, which stays under the pointer. The cards before it rise
 * over the top row; those after it get room, nearest first, from the far end.
 */
function openOut(
  ys: number[],
  faces: Face[],
  anchor: number,
  bottom: number,
  cardWidth: number,
): void {
  const full = INDEX_HEIGHT * cardWidth;
  const steps = ys.slice(1).map((y, i) => y - (ys[i] ?? 0));
  const lacking = steps.map((step, i) => (faces[i] === HIDDEN ? 0 : Math.max(full - step, 0)));
  const sum = (lengths: number[]) => lengths.reduce((a, b) => a + b, 0);
  let y = ys[anchor];
  if (y === undefined || !sum(lacking)) return;

  const share = Math.min(1, ((ys[0] ?? 0) - 2) / (sum(lacking.slice(0, anchor)) || 1));
  for (let i = 0; i < anchor; i++) ys[i] = (ys[i] ?? 0) - share * sum(lacking.slice(i, anchor));

  const after = steps.slice(anchor).map((step) => step * LEAST_SHARE_KEPT);
  let spare = bottom - LAST_CARD_SHOWS * cardWidth - y - sum(after);
  for (const [k, least] of after.entries()) {
    const i = anchor + k;
    const extra = clamp(spare, 0, (steps[i] ?? 0) + (lacking[i] ?? 0) - least);
    spare -= extra;
    y += least + extra;
    ys[i + 1] = y;
  }
}

function column(x: number, ys: number[], faces: Face[], cardWidth: number): Placed[] {
  return ys.map((y, i) => {
    const strip = faces[i] === HIDDEN ? Infinity : (ys[i + 1] ?? Infinity) - y;
    const squeeze = Math.min(1, Math.round((strip / cardWidth / INDEX_HEIGHT) * 50) / 50);
    return { x, y: Math.round(y), squeeze, buried: false };
  });
}

/** A pile in as many columns as it takes to give each face a strip that a finger can hit. */
function unfold(faces: Face[], slot: Point, room: Room, cardWidth: number): Placed[] {
  const up = Math.max(FINGER, Math.round(UP_STEP * cardWidth));
  const step = (face: Face) => (face === HIDDEN ? READABLE_DOWN : up);
  const free = Math.max(room.height - room.reserved - FOOT - heightOf(cardWidth) - TOP, 0);
  const length = faces.reduce((sum, face) => sum + step(face), 0);
  const even = Math.min(free, length / Math.ceil(length / (free || 1)));
  let [columns, y] = [0, TOP];
  const places = faces.map((face) => {
    if (y > TOP + even) [columns, y] = [columns + 1, TOP];
    const place = { column: columns, y };
    y += step(face);
    return place;
  });
  const span = room.width - 2 * MARGIN - cardWidth;
  const pitch = Math.min(PITCH * cardWidth, span / (columns || 1));
  const left = Math.min(slot.x, MARGIN + span - columns * pitch);
  return places.map(({ column, y }) => ({
    x: Math.round(left + column * pitch),
    y,
    squeeze: 1,
    buried: false,
  }));
}

/** Whether a card is covered, in a pile so closed up that a finger could hit its neighbour. */
export function isTight(layout: Layout, { pile, index }: Spot): boolean {
  const cards = layout.cards[pile] ?? [];
  const isSliver = ({ y, squeeze }: Placed, i: number) =>
    squeeze < 1 && (cards[i + 1]?.y ?? Infinity) - y < FINGER;
  return index < cards.length - 1 && cards.some(isSliver);
}

function stack(faces: Face[], slot: Point, fanned = 1, step: Point = { x: 0, y: 0 }): Placed[] {
  const first = Math.max(faces.length - fanned, 0);
  return faces.map((_, i) => ({
    x: Math.round(slot.x + Math.max(i - first, 0) * step.x),
    y: Math.round(slot.y + Math.max(i - first, 0) * step.y),
    squeeze: 1,
    buried: i < first - 1,
  }));
}

const widthFor = (columns: number, width: number): number =>
  (width - 2 * MARGIN) / ((columns - 1) * PITCH + 1);

/** The left edge of a column, when `count` of them are centred in a felt made for `columns`. */
function columnPlacer(width: number, cardWidth: number, columns: number) {
  const span = Math.min(width - 2 * MARGIN - cardWidth, (columns - 1) * WIDEST_PITCH * cardWidth);
  return (i: number, count = columns): number => {
    const pitch = Math.min(span / Math.max(count - 1, 1), 1.45 * cardWidth);
    return Math.round((width - cardWidth) / 2 + (i - (count - 1) / 2) * pitch);
  };
}

function planAbove(scene: Scene, { width, height, decks, fans }: Room): Plan {
  // A suit's foundations lie two abreast; a second row overlaps the first.
  const across = Math.min(decks, 2);
  const rows = Math.ceil(decks / across);
  const homeColumns = (scene.foundations.length / decks) * across;
  const columns = Math.max(scene.tableau.length, (fans ? 3.3 : 3) + homeColumns);
  const cardWidth = Math.floor(Math.min(widthFor(columns, width), height / 6.9));
  const x = columnPlacer(width, cardWidth, columns);
  const rowStep = Math.round(UP_STEP * cardWidth);
  const y = TOP + heightOf(cardWidth) + (rows - 1) * rowStep + LABEL + 3;
  return {
    cardWidth,
    stock: { x: x(0), y: TOP },
    waste: { x: x(1), y: TOP },
    fanStep: { x: FAN_STEP * cardWidth, y: 0 },
    foundations: scene.foundations.map((_, i) => ({
      x: x(columns - homeColumns + Math.floor(i / decks) * across + ((i % decks) % across)),
      y: TOP + Math.floor((i % decks) / across) * rowStep,
    })),
    tableau: scene.tableau.map((_, i) => ({ x: x(i, scene.tableau.length), y })),
  };
}

/** The stock over the waste on the left, and the foundations two abreast on the right. */
function planAtSides(scene: Scene, { width, height, reserved, labelled, fans }: Room): Plan {
  const firstHome = 1 + scene.tableau.length + 2 * SIDE_GAP;
  const columns = firstHome + 2;
  const labels = (labelled ? PASS_LABEL : 0) + LABEL + 3;
  const room = height - reserved - FOOT - TOP;
  // Above a tall sheet, the cards shrink so that the waste stays whole.
  const forWaste = (room - labels) / (2 * CARD_HEIGHT + (fans ? 2 * INDEX_HEIGHT : 0));
  const cardWidth = Math.floor(Math.min(widthFor(columns, width), height / 5.6, forWaste));
  const cardHeight = heightOf(cardWidth);
  const x = columnPlacer(width, cardWidth, columns);
  const rows = Math.ceil(scene.foundations.length / 2);
  const free = room - cardHeight;
  const rowStep = Math.floor(clamp(free / (rows - 1 || 1), readableUp(cardWidth), cardHeight + 6));
  return {
    cardWidth,
    stock: { x: x(0), y: TOP },
    waste: { x: x(0), y: TOP + cardHeight + labels },
    fanStep: { x: 0, y: INDEX_HEIGHT * cardWidth },
    foundations: scene.foundations.map((_, i) => ({
      x: x(firstHome + (i % 2)),
      y: TOP + Math.floor(i / 2) * rowStep,
    })),
    tableau: scene.tableau.map((_, i) => ({ x: x(1 + SIDE_GAP + i), y: TOP })),
  };
}

export function layOut(scene: Scene, room: Room): Layout {
  const { width, height, unfolded } = room;
  const [above, sides] = [planAbove(scene, room), planAtSides(scene, { ...room, reserved: 0 })];
  // In a short, wide felt, the tableau's length is worth slightly smaller cards.
  const atSides = height < 570 && width > 1.7 * height && sides.cardWidth > 0.75 * above.cardWidth;
  const { cardWidth, stock, waste, fanStep, foundations, tableau } = atSides
    ? planAtSides(scene, room)
    : above;
  const cardHeight = heightOf(cardWidth);
  const bottom = height - room.reserved - FOOT;
  const fanned = Math.min(room.fan, 3);
  const slots = [stock, waste, ...foundations, ...tableau];
  let needed = waste.y + (fanned - 1) * fanStep.y + cardHeight;
  const cards = slots.map((slot, number) => {
    const faces = scene.piles[number]?.faces ?? [];
    if (slot === waste) return stack(faces, slot, fanned, fanStep);
    if (!tableau.includes(slot)) return stack(faces, slot);
    needed = Math.max(needed, slot.y + readableLength(faces, cardWidth));
    if (number === unfolded) return unfold(faces, slot, room, cardWidth);
    const ys = offsets(faces, bottom - slot.y, cardWidth, atSides).map((y) => y + slot.y);
    if (room.spread?.pile === number) openOut(ys, faces, room.spread.index, bottom, cardWidth);
    return column(slot.x, ys, faces, cardWidth);
  });
  needed = Math.ceil(needed) + FOOT;
  return { width, height, cardWidth, cardHeight, atSides, needed, unfolded, slots, cards };
}

export function overlap(a: Rect, b: Rect): number {
  const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const down = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(across, 0) * Math.max(down, 0);
}

/** Where a drop counts as aimed at a pile: its whole column, or all the foundations. */
export function dropZones(scene: Scene, layout: Layout): Map<string, Rect> {
  const zones = new Map<string, Rect>();
  scene.piles.forEach(({ name }, number) => {
    const slot = layout.slots[number];
    if (!slot || name === "stock" || name === "w") return;
    const { x, y } = zones.get(name) ?? slot;
    const bottom = name === "f" ? slot.y + layout.cardHeight : layout.height;
    const width = Math.max(slot.x + layout.cardWidth - x, zones.get(name)?.width ?? 0);
    zones.set(name, { x, y, width, height: bottom - y });
  });
  return zones;
}

export function spotAt(layout: Layout, { x, y }: Point): Spot | undefined {
  const covers = (corner: Point) =>
    x >= corner.x &&
    x < corner.x + layout.cardWidth &&
    y >= corner.y &&
    y < corner.y + layout.cardHeight;
  const hasCard = (pile: number) => !!layout.cards[pile]?.some(covers);
  // At the side, an empty foundation covers the one behind it.
  const inFront = layout.slots.findLastIndex(
    (slot, pile) => hasCard(pile) || (layout.atSides && covers(slot)),
  );
  const folded = inFront < 0 ? layout.slots.findLastIndex(covers) : inFront;
  const pile = layout.unfolded !== undefined && hasCard(layout.unfolded) ? layout.unfolded : folded;
  const index = layout.cards[pile]?.findLastIndex(covers);
  return index === undefined ? undefined : { pile, index };
}
