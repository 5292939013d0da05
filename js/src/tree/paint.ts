/**
 * Draws the part of a tree that is in view. All the shapes of one kind share a path, so the page
 * holds a dozen elements and some labels, however many nodes there are.
 */
import { svg } from "../shared/dom";
import { GLYPHS, type GlyphName, glyphPath, type Palette, playedBands } from "./glyphs";
import type { Layout, Placed } from "./layout";
import type { Moment } from "./moment";
import type { Drawing } from "./protocol";

export interface Picture {
  drawing: Drawing;
  layout: Layout;
  collapsed: Set<number>;
  moment?: Moment;
  selected: number;
}

export interface Window {
  left: number;
  top: number;
  right: number;
  bottom: number;
  scale: number;
}

const LABELS_FROM_SCALE = 0.5;
export const SHAPES_FROM_SCALE = 0.15;
const BEND = 30;

function glyphOf({ drawing, collapsed, moment }: Picture, { id, children }: Placed): GlyphName {
  const kind = drawing.kind[id] ?? "plain";
  if (collapsed.has(id) || (moment?.folded(id) && !children.length)) return "folded";
  return kind === "plain" && drawing.open[id] && !moment ? "open" : kind;
}

function lineage({ layout, selected, moment }: Picture): Set<number> {
  if (moment?.path.size) return moment.path;
  const ids = new Set<number>();
  for (let node = layout.byId.get(selected); node; node = node.parent) ids.add(node.id);
  return ids;
}

export function paint(picture: Picture, view: Window, palette: Palette): SVGElement[] {
  const { drawing, layout, moment, selected } = picture;
  const [labelled, shaped] = [view.scale >= LABELS_FROM_SCALE, view.scale >= SHAPES_FROM_SCALE];
  const onPath = lineage(picture);
  const shapes = new Map(Object.keys(GLYPHS).map((name) => [name as GlyphName, ""]));
  const labels = svg("g", { fill: palette.ink, "font-size": 11, "text-anchor": "end" });
  const edges = { plain: "", path: "" };
  const played = ["", ""];
  // Far out, many edges fall on the same pixels, and one of them will do.
  const drawnPixels = new Set<number>();
  const pixel = (y: number) => Math.round(((y - view.top) * view.scale) / 2);

  const put = (name: GlyphName, { x, y }: Placed) => {
    if (!shaped) return;
    shapes.set(name, `${shapes.get(name)}M${x} ${y}${GLYPHS[name].shape}`);
  };
  const write = (text: string, x: number, y: number, attributes = {}) =>
    text && labels.append(svg("text", { x, y, ...attributes }, text));

  for (const node of layout.nodes) {
    const { id, x, y, parent } = node;
    const from = parent ?? node;
    const across = x >= view.left - 60 && from.x <= view.right + 20;
    const down = Math.max(y, from.y) >= view.top - 30 && Math.min(y, from.y) <= view.bottom + 30;
    if (!across || !down) continue;

    const place = (pixel(y) * 8192 + pixel(from.y)) * 1024 + Math.round(x / layout.level);
    const band = (drawing.played[id] ?? 0) - 1;
    if (parent && (shaped || onPath.has(id) || band >= 0 || !drawnPixels.has(place))) {
      drawnPixels.add(place);
      const edge = `M${from.x} ${from.y}L${from.x + BEND} ${y}H${x}`;
      edges[onPath.has(id) ? "path" : "plain"] += edge;
      if (band >= 0) played[band] += edge;
    }
    if (y < view.top - 30 || y > view.bottom + 30) continue;
    put(glyphOf(picture, node), node);
    if (moment?.isWaiting(id)) put("frontier", node);
    if (id === moment?.current) put("current", node);
    else if (id === selected) put("selected", node);
    if (id === drawing.sameAs[selected]) put("twin", node);
    if (!labelled) continue;
    write(drawing.edge[id] ?? "", x - 14, y - (band < 0 ? 4 : 7));
    write(moment?.score(id) ?? "", x - 14, y + 12, { fill: palette.focus, "font-size": 10.5 });
    const folded = moment?.folded(id);
    if (folded) write(`+${folded}`, x + 12, y + 4, { "text-anchor": "start" });
  }

  const line = (d: string, stroke: string, width: number, name: string) =>
    svg("path", {
      "data-edges": name,
      d,
      stroke,
      fill: "none",
      "stroke-width": width,
      "vector-effect": "non-scaling-stroke",
    });
  const pathColour = moment?.path.size ? palette.good : palette.focus;
  return [
    ...playedBands(played, palette),
    line(edges.plain, palette.edge, 1, "plain"),
    line(edges.path, pathColour, 3, moment?.path.size ? "win" : "selected"),
    ...[...shapes].flatMap(([name, d]) => (d ? glyphPath(name, d, palette) : [])),
    labels,
  ];
}

export function bounds(layout: Layout): Window {
  const { top, bottom, right } = layout;
  return { left: -100, top: top - 26, right: right + 60, bottom: bottom + 26, scale: 1 };
}
