/** What the shapes mean: on the toolbar, and under an exported tree. */
import { h, svg } from "../shared/dom";
import { GLYPHS, type GlyphName, glyphPath, type Palette, playedBands } from "./glyphs";
import { FONT_SIZE, textWidth } from "./layout";
import type { Drawing } from "./protocol";

type Entry = [shape: SVGElement, name: string];

/** A trace's legend has what any of its steps shows, so that it holds still. */
function glyphsIn({ trace, kind, hiding, linked, game }: Drawing): GlyphName[] {
  if (!trace) {
    if (game === "two") return ["open", "max", "min", "end"];
    if (game === "one") return ["open", "win", "dead", "repeat"];
    const unseen: GlyphName[] = linked ? (hiding ? ["hidden"] : []) : ["chance"];
    return ["open", "win", "dead", "repeat", ...unseen];
  }
  const { role, order, pruned, folded } = trace;
  const hasRoles = role.some(Boolean);
  const shows: Partial<Record<GlyphName, boolean>> = {
    current: true,
    frontier: order.length > 0,
    max: role.includes("max"),
    min: role.includes("min"),
    chance: role.includes("chance"),
    backup: trace.steps.some((step) => step[6] >= 0),
    chosen: !!trace.ending,
    pruned: pruned.some((step) => step >= 0),
    win: kind.includes("win"),
    dead: kind.includes("dead"),
    [hasRoles ? "repeated" : "repeat"]: kind.includes("repeat"),
    folded: folded.some(Boolean),
  };
  return (Object.keys(shows) as GlyphName[]).filter((name) => shows[name]);
}

function entries(drawing: Drawing, palette: Palette): Entry[] {
  const bands = drawing.linked ? playedBands(["M-12 0h24", "M-12 0h24"], palette).reverse() : [];
  return [
    ...bands.map((band): Entry => [band, band.dataset.edges ?? ""]),
    ...glyphsIn(drawing).map((name): Entry => {
      const centre = name === "repeated" ? "M-14 10" : "M0 0";
      return [glyphPath(name, centre + GLYPHS[name].shape, palette), GLYPHS[name].name];
    }),
  ];
}

export function barLegend(drawing: Drawing, palette: Palette): HTMLElement[] {
  const icon = { viewBox: "-15 -15 30 30", "aria-hidden": "true" };
  return entries(drawing, palette).map(([shape, name]) =>
    h("span", {}, svg("svg", icon, shape), name),
  );
}

/** In rows of at most this width, from the origin down. */
export function slideLegend(drawing: Drawing, palette: Palette, width: number) {
  const ROW = 32;
  const element = svg("g", { "data-legend": "", fill: palette.ink, "font-size": FONT_SIZE });
  let [x, y] = [0, ROW / 2];
  for (const [shape, name] of entries(drawing, palette)) {
    const needs = 44 + textWidth(name);
    if (x + needs > width) [x, y] = [0, y + ROW];
    const label = svg("text", { x: 17, y: 5 }, name);
    element.append(svg("g", { transform: `translate(${x + 22} ${y})` }, shape, label));
    x += needs;
  }
  return { element, height: y + ROW / 2 };
}
