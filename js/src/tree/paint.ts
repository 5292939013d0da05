/**
 * Draws the part of a tree that is in view. All the shapes of one kind share a path, so the page
 * holds a dozen elements and some labels, however many nodes there are.
 */
import { svg } from "../shared/dom";
import { GLYPHS, type GlyphName, glyphPath, LIGHT, type Palette, playedBands } from "./glyphs";
import { FONT_SIZE, gridRoom, type Layout, type Placed, SQUARE } from "./layout";
import type { Moment } from "./moment";
import type { Drawing, Figure } from "./protocol";

export interface Picture {
  drawing: Drawing;
  layout: Layout;
  collapsed: Set<number>;
  moment?: Moment;
  selected: number;
  /** While the class is being asked, the frontier's order would give the answer away. */
  isAsking?: boolean;
}

export interface Window {
  left: number;
  top: number;
  right: number;
  bottom: number;
  scale: number;
}

const LABELS_FROM_SCALE = 0.4;
export const SHAPES_FROM_SCALE = 0.15;
const BEND = 30;
/** How many of the frontier's nodes are listed, and numbered in the tree. */
export const FRONTIER_LISTED = 20;

function glyphOf({ drawing, collapsed, moment }: Picture, { id, children }: Placed): GlyphName {
  const kind = drawing.kind[id] ?? "plain";
  if (collapsed.has(id) || (moment?.folded(id) && !children.length)) return "folded";
  if (moment?.isPruned(id)) return "pruned";
  const role = drawing.trace?.role[id];
  if (role && kind !== "win" && kind !== "dead") return role;
  return kind === "plain" && drawing.open[id] && !moment ? "open" : kind;
}

function lineage({ layout, selected, moment }: Picture): Set<number> {
  if (moment?.path.size) return moment.path;
  const ids = new Set<number>();
  for (let node = layout.byId.get(selected); node; node = node.parent) ids.add(node.id);
  return ids;
}

function paintFigure(picture: Picture, { parts }: Figure, palette: Palette): SVGElement[] {
  const { drawing, layout, moment, selected, collapsed } = picture;
  const index = moment?.index ?? 0;
  const names = Object.keys(LIGHT) as (keyof Palette)[];
  const colours = new Map(names.map((name) => [LIGHT[name], palette[name]]));
  const group = svg("g");
  // Python has escaped every label.
  group.innerHTML = parts
    .filter(([id, first, last]) => first <= index && index <= last && layout.byId.has(id))
    .map((part) => part[3].replace(/(?<==")#\w+/g, (colour) => colours.get(colour) ?? colour))
    .join("");
  const mark = (name: GlyphName, id: number | undefined, shape: string) => {
    const node = layout.byId.get(id ?? -1);
    return node ? glyphPath(name, `M${node.x} ${node.y}${shape}`, palette) : [];
  };
  const corners = "m-24-12v-8h8m32 0h8v8m0 24v8h-8m-32 0h-8v-8";
  return [
    group,
    mark("selected", selected === moment?.current ? -1 : selected, corners),
    mark("twin", drawing.sameAs[selected], corners),
    ...[...collapsed].map((id) => mark("folded", id, "m0 18 9 14h-18z")),
  ].flat();
}

function paintGrid(text: string, left: number, middle: number, palette: Palette): SVGElement[] {
  const rows = text ? text.split("\n") : [];
  const marks = svg("g", { "font-size": 11, "text-anchor": "middle" });
  let d = "";
  rows.forEach((row, down) => {
    row.split("\t").forEach((mark, across) => {
      const [x, y] = [left + across * SQUARE, middle + (down - rows.length / 2) * SQUARE];
      d += `M${x} ${y}h${SQUARE}v${SQUARE}h-${SQUARE}z`;
      if (mark) marks.append(svg("text", { x: x + SQUARE / 2, y: y + SQUARE - 2.5 }, mark));
    });
  });
  return [svg("path", { "data-board": "", d, stroke: palette.edge, fill: palette.paper }), marks];
}

export function paint(picture: Picture, view: Window, palette: Palette): SVGElement[] {
  const { drawing, layout, moment, selected } = picture;
  if (drawing.figure) return paintFigure(picture, drawing.figure, palette);
  const [labelled, shaped] = [view.scale >= LABELS_FROM_SCALE, view.scale >= SHAPES_FROM_SCALE];
  const onPath = lineage(picture);
  const shapes = new Map(Object.keys(GLYPHS).map((name) => [name as GlyphName, ""]));
  const labels = svg("g", { fill: palette.ink, "font-size": FONT_SIZE, "text-anchor": "end" });
  const edges = { plain: "", path: "", pruned: "" };
  // To a node's right, a neighbour's edge may pass behind the label.
  const after = {
    "text-anchor": "start",
    stroke: palette.paper,
    "stroke-width": 4,
    "paint-order": "stroke",
  };
  const nextUp = picture.isAsking ? [] : (moment?.frontier.slice(0, FRONTIER_LISTED) ?? []);
  const played = ["", ""];
  const grid = gridRoom(drawing);
  // Far out, many edges fall on the same pixels, and one of them will do.
  const drawnPixels = new Set<number>();
  const pixel = (y: number) => Math.round(((y - view.top) * view.scale) / 2);

  const put = (name: GlyphName, { x, y }: { x: number; y: number }) => {
    if (!shaped) return;
    shapes.set(name, `${shapes.get(name)}M${x} ${y}${GLYPHS[name].shape}`);
  };
  const write = (text: string, x: number, y: number, attributes = {}) =>
    text && labels.append(svg("text", { x, y, ...attributes }, text));

  for (const node of layout.nodes) {
    const { id, x, y, parent } = node;
    const from = parent ?? node;
    const across = x >= view.left - 60 - grid && (parent?.x ?? layout.left) <= view.right + 20;
    const down = Math.max(y, from.y) >= view.top - 30 && Math.min(y, from.y) <= view.bottom + 30;
    if (!across || !down) continue;

    const place = (pixel(y) * 8192 + pixel(from.y)) * 1024 + Math.round(x / 50);
    const isPruned = moment?.isPruned(id);
    const bend = from.x + grid + BEND;
    const band = (drawing.played[id] ?? 0) - 1;
    if (parent && (shaped || onPath.has(id) || band >= 0 || !drawnPixels.has(place))) {
      drawnPixels.add(place);
      const edge = `M${from.x} ${from.y}${grid ? `h${grid + 8}` : ""}L${bend} ${y}H${x}`;
      edges[isPruned ? "pruned" : onPath.has(id) ? "path" : "plain"] += edge;
      if (band >= 0) played[band] += edge;
    }
    if (y < view.top - 30 || y > view.bottom + 30) continue;
    const glyph = glyphOf(picture, node);
    put(glyph, node);
    if (glyph === "max" && drawing.kind[id] === "repeat") put("repeated", node);
    if (id === moment?.backedUp) put("backup", { x: bend, y });
    if (moment?.path.has(id) && drawing.trace?.ending && !from.parent)
      put("chosen", { x: bend, y });
    if (moment?.isWaiting(id)) put("frontier", node);
    if (id === moment?.current) put("current", node);
    else if (id === selected) put("selected", node);
    if (id === drawing.sameAs[selected]) put("twin", node);
    if (!labelled) continue;
    write(
      drawing.edge[id] ?? "",
      x - 16,
      y - (band < 0 ? 5 : 7),
      isPruned ? { fill: palette.quiet } : {},
    );
    write(moment?.score(id) ?? "", x - 16, y + 15, {
      fill: isPruned ? palette.quiet : palette.focus,
    });
    if (grid) labels.append(...paintGrid(drawing.grid[id] ?? "", x + 15, y, palette));
    const [folded, turn] = [moment?.folded(id), nextUp.indexOf(id) + 1];
    if (folded) write(`+${folded}`, x + grid + 14, y + 5, after);
    else if (turn && !node.children.length) write(`#${turn}`, x + grid + 15, y + 5, after);
  }

  const line = (d: string, stroke: string, width: number, name: string) =>
    svg("path", {
      "data-edges": name,
      d,
      stroke,
      fill: "none",
      "stroke-width": width,
      "stroke-dasharray": name === "pruned" ? "3 4" : "none",
      "vector-effect": "non-scaling-stroke",
    });
  const pathColour = moment?.path.size ? palette.good : palette.focus;
  return [
    ...playedBands(played, palette),
    line(edges.plain, palette.edge, 1, "plain"),
    line(edges.pruned, palette.edge, 1, "pruned"),
    line(
      edges.path,
      pathColour,
      3,
      moment?.path.size ? (drawing.trace?.ending ? "principal" : "win") : "selected",
    ),
    ...[...shapes].flatMap(([name, d]) => (d ? glyphPath(name, d, palette) : [])),
    labels,
  ];
}

export function bounds(layout: Layout): Window {
  const { left, top, bottom, right } = layout;
  if (layout.isTopDown) return { left, top, right, bottom, scale: 1 };
  return { left, top: top - 26, right: right + 60, bottom: bottom + 26, scale: 1 };
}
