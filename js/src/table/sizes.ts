/** Points, rectangles and the sizes of cards. Lengths are pixels unless named otherwise. */
import { clamp } from "../shared/dom";

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface Rect extends Point, Size {}

export interface CardSize extends Size {
  /** The corner index is drawn as on a card of this width, so that small cards stay readable. */
  index: number;
}

// In card widths.
export const CARD_HEIGHT = 1.4;
export const PITCH = 1.08;
// In index widths.
export const INDEX_HEIGHT = 0.34;

/** Narrower cards give their whole width to the index, and have one large pip. */
const SMALL_CARD = 50;
const SMALL_CARD_INDEX = 56;
const MOST_ENLARGED = 1.65;

export const LABEL = 17;
export const TOP = LABEL + 2;
export const FOOT = 4;

export const marginFor = (width: number): number => (width < 500 ? 3 : 8);

export function cardSize(widest: number): CardSize {
  const width = Math.floor(widest);
  const index = width < SMALL_CARD ? Math.min(SMALL_CARD_INDEX, MOST_ENLARGED * width) : width;
  return { width, height: Math.round(width * CARD_HEIGHT), index };
}

/** `room` is what the window leaves after the table's bars. */
export function feltHeight(width: number, room: number): number {
  return Math.round(clamp(room, 200, clamp(width * 0.7, 520, 1000)));
}

export function overlap(a: Rect, b: Rect): number {
  const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const down = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(across, 0) * Math.max(down, 0);
}

export function around(rects: Rect[]): Rect {
  const [x, y] = [Math.min(...rects.map((r) => r.x)), Math.min(...rects.map((r) => r.y))];
  const right = Math.max(...rects.map((r) => r.x + r.width));
  const bottom = Math.max(...rects.map((r) => r.y + r.height));
  return { x, y, width: right - x, height: bottom - y };
}
