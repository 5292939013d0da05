/** The highlights and arrows that cells, hints and the best moves draw. */
import { svg } from "../shared/dom";
import type { RankedArrow } from "./analysis";
import { cardsIn, type Place } from "./protocol";
import type { Spot } from "./scene";
import type { Point } from "./sizes";
import type { Table } from "./table";

const NUMBER_RADIUS = 9;

function spotOf({ scene, felt, board }: Table, [name, at]: Place): Spot {
  const first = scene.piles.findIndex((pile) => pile.name === name);
  if (name === "f") return felt.topOf(first + at);
  if (name === "c") {
    const face = cardsIn(board, name)[at];
    return felt.topOf(
      first +
        Math.max(
          scene.cells.findIndex(({ faces }) => (faces[0] ?? "-") === face),
          0,
        ),
    );
  }
  return name === "stock" ? felt.topOf(first) : { pile: first, index: at };
}

/** A card's middle or, if it may be covered, the free end of its strip: never its rank or suit. */
function anchor(table: Table, place: Place, isAtCorner: boolean): Point {
  const { layout } = table.felt;
  const { pile, index } = spotOf(table, place);
  const slot = layout?.slots[pile];
  if (!layout || !slot) return { x: 0, y: 0 };
  const corner = layout.cards[pile]?.[index] ?? slot;
  if (isAtCorner) return { x: corner.x + slot.width * 0.92, y: corner.y + slot.height * 0.85 };
  const isTop = index === table.felt.topOf(pile).index;
  const [across, down] = isTop ? [0.5, 0.8] : [0.85, 0.2];
  const y = Math.min(corner.y + Math.min(slot.width, slot.height) * down, layout.height - 8);
  return { x: corner.x + slot.width * across, y };
}

/** A draw or redeal keeps to the cards' corners, clear of the count, the labels and the suits. */
function anchors(table: Table, [from, to]: [Place, Place]): [Point, Point] {
  const isAtCorner = from[0] === "stock" || to[0] === "stock";
  return [anchor(table, from, isAtCorner), anchor(table, to, isAtCorner)];
}

function arrow(from: Point, to: Point): SVGElement {
  const length = Math.max(Math.hypot(to.x - from.x, to.y - from.y), 18);
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return svg("path", {
    class: "sw-arrow",
    d: `M0-3H${length - 16}V-10L${length} 0L${length - 16} 10V3H0a3 3 0 0 1 0-6Z`,
    transform: `translate(${from.x} ${from.y}) rotate(${degrees})`,
  });
}

/** Arrows may share either end, so a number slides along its own until it is clear of the rest. */
function numbered(table: Table, arrows: RankedArrow[]): SVGElement[] {
  const taken: Point[] = [];
  const isClear = (at: Point) =>
    taken.every(({ x, y }) => Math.hypot(x - at.x, y - at.y) >= 2 * NUMBER_RADIUS);
  const parts = arrows.map(({ ends, number, isBest }) => {
    const [from, to] = anchors(table, ends);
    const length = Math.max(Math.hypot(to.x - from.x, to.y - from.y), 1);
    const along = (places: number): Point => {
      const share = (places * (2 * NUMBER_RADIUS + 1)) / length;
      return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
    };
    const { x, y } = arrows.map((_, places) => along(places)).find(isClear) ?? from;
    taken.push({ x, y });
    const group = (...children: SVGElement[]) =>
      svg("g", { class: "sw-ranked", ...(isBest && { "data-best": "" }) }, ...children);
    const disc = svg("circle", { cx: x, cy: y, r: NUMBER_RADIUS });
    return {
      shaft: group(arrow(from, to)),
      label: group(disc, svg("text", { x, y: y + 4.5 }, `${number}`)),
    };
  });
  return [...parts.map(({ shaft }) => shaft).reverse(), ...parts.map(({ label }) => label)];
}

export function useMarks(table: Table, rankedArrows: () => RankedArrow[]): void {
  const layer = svg("svg", { class: "sw-arrows", "aria-hidden": "true" });
  table.felt.element.append(layer);
  table.onRender(() => {
    const current = !table.channel.guesses.length;
    const { highlights = [], arrows = [] } = current ? table.board : {};
    table.felt.mark(
      "sw-highlight",
      highlights.map((place) => spotOf(table, place)),
    );
    const ranked = rankedArrows();
    if (!arrows.length && !ranked.length && !layer.firstChild) return;
    layer.replaceChildren(
      ...arrows.map((ends) => arrow(...anchors(table, ends))),
      ...numbered(table, ranked),
    );
  });
}
