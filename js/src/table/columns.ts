/** Where the cards of one tableau pile go. */
import { clamp } from "../shared/dom";
import { FAN_STEP, type Room } from "./plans";
import { type Face, HIDDEN } from "./protocol";
import { type CardSize, FOOT, INDEX_HEIGHT, marginFor, PITCH, type Point, TOP } from "./sizes";

export interface Placed extends Point {
  /** How far the corner index must shrink to fit the strip that shows; 1 is not at all. */
  squeeze: number;
  buried: boolean;
  /** Whether so little of its face shows that a finger could miss it. */
  isSliver?: boolean;
}

// In card widths.
const UP_STEP = 0.37;
const DOWN_STEP = 0.14;
const TIGHT_DOWN_STEP = 0.055;
const DOUBLED_SHIFT = 0.44;
// In index widths.
const TIGHT_UP_STEP = 0.28;
const LAST_CARD_SHOWS = 0.45;
const LEAST_SHARE_KEPT = 0.85;

/** The strips of covered cards: easily read, just legible, and large enough for a finger. */
const READABLE_UP = 16;
const READABLE_DOWN = 5;
const LEGIBLE_UP = 14;
const FINGER = 24;
/** In a short felt, this keeps the last of 25 cards whole. */
const LEGIBLE_UP_AT_SIDES = 11;

function covered(faces: Face[]): { ups: number; downs: number } {
  const downs = faces.slice(0, -1).filter((face) => face === HIDDEN).length;
  return { downs, ups: Math.max(faces.length - 1 - downs, 0) };
}

const widestUp = ({ width }: CardSize): number => clamp(FINGER, UP_STEP * width, 1.2 * width);
const readableDown = ({ width }: CardSize): number =>
  clamp(READABLE_DOWN, TIGHT_DOWN_STEP * width, DOWN_STEP * width);

export function readableLength(faces: Face[], card: CardSize): number {
  const { ups, downs } = covered(faces);
  return ups * Math.min(READABLE_UP, widestUp(card)) + downs * readableDown(card) + card.height;
}

/**
 * Offsets down a pile. Backs close up first, then faces. Only when those are barely legible do the
 * backs become lines, and then the last card runs off the edge.
 */
export function offsets(faces: Face[], room: number, card: CardSize, atSides: boolean): number[] {
  const { ups, downs } = covered(faces);
  const free = room - card.height;
  const legible = Math.min(atSides ? LEGIBLE_UP_AT_SIDES : LEGIBLE_UP, TIGHT_UP_STEP * card.index);
  const backs = (up: number) => (free - ups * up) / (downs || 1);
  const thinnest = clamp(backs(legible), TIGHT_DOWN_STEP * card.width, readableDown(card));
  const longest = room - LAST_CARD_SHOWS * card.index;
  const down = Math.min(
    clamp(backs(widestUp(card)), thinnest, DOWN_STEP * card.width),
    longest / (ups + downs || 1),
  );
  const share = (length: number) => (length - downs * down) / (ups || 1);
  const up = clamp(share(free), Math.min(legible, share(longest)), widestUp(card));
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
export function openOut(
  ys: number[],
  faces: Face[],
  anchor: number,
  bottom: number,
  card: CardSize,
): void {
  const full = INDEX_HEIGHT * card.index;
  const steps = ys.slice(1).map((y, i) => y - (ys[i] ?? 0));
  const lacking = steps.map((step, i) => (faces[i] === HIDDEN ? 0 : Math.max(full - step, 0)));
  const sum = (lengths: number[]) => lengths.reduce((a, b) => a + b, 0);
  let y = ys[anchor];
  if (y === undefined || !sum(lacking)) return;

  const share = Math.min(1, ((ys[0] ?? 0) - 2) / (sum(lacking.slice(0, anchor)) || 1));
  for (let i = 0; i < anchor; i++) ys[i] = (ys[i] ?? 0) - share * sum(lacking.slice(i, anchor));

  const after = steps.slice(anchor).map((step) => step * LEAST_SHARE_KEPT);
  let spare = bottom - LAST_CARD_SHOWS * card.index - y - sum(after);
  for (const [k, least] of after.entries()) {
    const i = anchor + k;
    const extra = clamp(spare, 0, (steps[i] ?? 0) + (lacking[i] ?? 0) - least);
    spare -= extra;
    y += least + extra;
    ys[i + 1] = y;
  }
}

/** In steps, so that a pixel more or less doesn't repaint every index. */
export const squeezeFor = (share: number): number => clamp(Math.round(share * 50) / 50, 0.02, 1);

export function column(x: number, ys: number[], faces: Face[], card: CardSize): Placed[] {
  return ys.map((y, i) => {
    const strip = faces[i] === HIDDEN ? Infinity : (ys[i + 1] ?? Infinity) - y;
    const squeeze = squeezeFor(strip / card.index / INDEX_HEIGHT);
    return { x, y: Math.round(y), squeeze, buried: false, isSliver: strip < FINGER - 0.5 };
  });
}

/** Small cards give their whole width to the index, so two columns of them would be no clearer. */
export function isTooClose(ys: number[], faces: Face[], card: CardSize): boolean {
  const strips = ys.slice(1).map((y, i) => (faces[i] === HIDDEN ? Infinity : y - (ys[i] ?? 0)));
  return card.index === card.width && Math.min(...strips) < LEGIBLE_UP - 1;
}

/** Down the left, where only the indexes show, and then down the right. */
export function doubled(faces: Face[], slot: Point, bottom: number, card: CardSize): Placed[] {
  const turn = faces.length - Math.floor(covered(faces).ups / 2) - 1;
  const halves = [faces.slice(0, turn), faces.slice(turn)];
  return halves.flatMap((half, side) => {
    const ys = offsets(half, bottom - slot.y, card, true).map((y) => y + slot.y);
    const x = Math.round(slot.x + (side - 0.5) * DOUBLED_SHIFT * card.width);
    const widest = side ? 1 : squeezeFor((0.9 * DOUBLED_SHIFT) / FAN_STEP);
    return column(x, ys, half, card).map((at) => ({
      ...at,
      squeeze: Math.min(at.squeeze, widest),
    }));
  });
}

/** A pile in as many columns as it takes to give each face a strip that a finger can hit. */
export function unfold(faces: Face[], slot: Point, room: Room, card: CardSize): Placed[] {
  const up = Math.max(FINGER + 2, Math.round(UP_STEP * card.width));
  const step = (face: Face) => (face === HIDDEN ? READABLE_DOWN : up);
  const free = Math.max(room.height - room.reserved - FOOT - card.height - TOP, 0);
  const length = faces.reduce((sum, face) => sum + step(face), 0);
  const even = Math.min(free, length / Math.ceil(length / (free || 1)));
  let [columns, y] = [0, TOP];
  const places = faces.map((face) => {
    if (y > TOP + even) [columns, y] = [columns + 1, TOP];
    const place = { column: columns, y };
    y += step(face);
    return place;
  });
  const margin = marginFor(room.width);
  const span = room.width - 2 * margin - card.width;
  const pitch = Math.min(PITCH * card.width, span / (columns || 1));
  const left = Math.min(slot.x, margin + span - columns * pitch);
  return places.map(({ column, y }) => ({
    x: Math.round(left + column * pitch),
    y,
    squeeze: 1,
    buried: false,
  }));
}
