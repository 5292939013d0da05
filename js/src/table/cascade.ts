/** A win's moment: the cards leap off the foundations and bounce away. */
import { h } from "../shared/dom";
import { suitOf } from "./cards";
import { faceArt } from "./faces";
import type { Layout } from "./layout";
import type { Point } from "./sizes";
import type { Table } from "./table";

const MOST_CARDS = 52;
const [GAP_MS, FRAME_MS] = [70, 25];
const [GRAVITY, BOUNCE] = [1.6, 0.75];

/** A place for each frame, until the card has left by the further side. */
function bounces({ x, y }: Point, { width, height, card }: Layout): string[] {
  const floor = height - card.height;
  const across = ((x > width / 2 ? -1 : 1) * width) / (55 + 50 * Math.random());
  const places = [];
  for (let down = -9 * Math.random(); x > -card.width && x < width; x += across) {
    places.push(`${x}px ${y}px`);
    down += GRAVITY;
    y = Math.min(y + down, floor);
    if (y === floor) down *= -BOUNCE;
  }
  return places;
}

/** Returns what starts it. Any press or key ends it, and so does leaving the win. */
export function useCascade(table: Table): () => void {
  const { felt, root } = table;
  const layer = h("div", { class: "sw-cascade", "aria-hidden": "true" });
  const stop = () => layer.replaceChildren();
  felt.element.append(layer);
  for (const type of ["pointerdown", "keydown"]) root.addEventListener(type, stop, true);
  table.onRender(() => table.board.status === "won" || stop());
  return () => {
    const { layout } = felt;
    if (!layout || !felt.isAnimated) return;
    const flights = felt.element.getAnimations({ subtree: true });
    const landed = Math.max(0, ...flights.map((one) => +(one.effect?.getTiming().delay ?? 0)));
    const leaping = table.scene.piles
      .flatMap(({ name, faces }, pile) =>
        name === "f" ? faces.map((face, depth) => ({ face, depth, pile })) : [],
      )
      .sort((a, b) => b.depth - a.depth);
    leaping.slice(0, MOST_CARDS).forEach(({ face, pile }, turn) => {
      const card = h("div", { class: "sw-card", "data-suit": suitOf(face) }, faceArt(face));
      const translate = bounces(layout.slots[pile] as Point, layout);
      const timing = { delay: landed + (turn + 3) * GAP_MS, duration: translate.length * FRAME_MS };
      layer.append(card);
      card.animate({ translate, visibility: ["visible", "visible"] }, timing).onfinish = () =>
        card.remove();
    });
  };
}
