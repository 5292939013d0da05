/** The highlights and arrows that cells, hints and the best moves draw. */
import { svg } from "../shared/dom";
import { cardsIn, type Place } from "./protocol";
import { route } from "./routes";
import type { Spot } from "./scene";
import type { Point } from "./sizes";
import type { Table } from "./table";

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
  return name === "stock" || at < 0 ? felt.topOf(first) : { pile: first, index: at };
}

/** A thin line, with a head that just enters the card. */
function arrow(points: Point[]): SVGElement {
  const [outside, { x, y }] = points.slice(-2) as [Point, Point];
  const inward = Math.sign(x - outside.x);
  const head = `M${x - 2 * inward} ${y - 4}l${7 * inward} 4 ${-7 * inward} 4z`;
  return svg("path", {
    class: "sw-arrow",
    d: `M${points.map(({ x, y }) => [x, y]).join("L")}${head}`,
  });
}

export function useMarks(table: Table, inFocus: () => [Place, Place] | undefined): void {
  const { felt } = table;
  const layer = svg("svg", { class: "sw-arrows", "aria-hidden": "true" });
  felt.element.append(layer);
  table.onRender(() => {
    const { highlights = [], arrows = [] } = table.channel.guesses.length ? {} : table.board;
    const [{ layout }, ranked] = [felt, inFocus()];
    const moves = [...arrows, ...(ranked ? [ranked] : [])].map(
      ([from, to]) => [spotOf(table, from), spotOf(table, to)] as const,
    );
    felt.mark(
      "sw-highlight",
      highlights.map((place) => spotOf(table, place)),
    );
    felt.mark(
      "sw-from",
      moves.map(([from]) => from),
    );
    felt.mark(
      "sw-to",
      moves.map(([, to]) => to),
    );
    if (layout && (moves.length || layer.firstChild))
      layer.replaceChildren(...moves.map((ends) => arrow(route(layout, ...ends))));
  });
}
