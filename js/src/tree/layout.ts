/** Where each node goes. A large tree grows to the right, so that moves read along their edges. */
import { hierarchy, tree } from "d3-hierarchy";
import type { Moment } from "./moment";
import type { Drawing, Figure } from "./protocol";

export interface Placed {
  id: number;
  x: number;
  y: number;
  parent?: Placed;
  children: Placed[];
}

export interface Layout {
  /** In the order of the nodes' numbers. */
  nodes: Placed[];
  byId: Map<number, Placed>;
  /** The width of the widest level. */
  level: number;
  row: number;
  left: number;
  top: number;
  bottom: number;
  right: number;
  isTopDown?: boolean;
}

const ABOVE_THE_ROOTS = -1;
export const FONT_SIZE = 14;
/** What an edge needs besides its label: its bend, and the shapes at its ends. */
const BESIDE_A_LABEL = 54;

/** A little more than Arial takes. */
export function textWidth(text: string): number {
  const [narrow, wide] = [/[ ,.:()/ftilr-]/g, /[A-Z∞=mw]/g].map((set) => text.match(set)?.length);
  return FONT_SIZE * (0.58 * text.length - 0.26 * (narrow ?? 0) + 0.18 * (wide ?? 0));
}

export const SQUARE = 13;

/** A state's board lies to the right of its node, and the edges to its children start past it. */
export function gridRoom({ grid }: Drawing): number {
  const side = grid[0]?.split("\n").length;
  return side ? side * SQUARE + 9 : 0;
}

const widthsOf = new WeakMap<Drawing, number[]>();

/** Each level has room for every label that it ever shows, so stepping moves no node sideways. */
function levelWidths(drawing: Drawing): number[] {
  const { parent, edge, trace } = drawing;
  const known = widthsOf.get(drawing);
  if (known) return known;
  const [depths, widths]: [number[], number[]] = [[], []];
  const makeRoom = (id: number, label = "") => {
    const depth = depths[id] ?? 0;
    widths[depth] = Math.max(
      widths[depth] ?? 0,
      BESIDE_A_LABEL + gridRoom(drawing) + textWidth(label),
    );
  };
  const playouts = trace?.steps.some((step) => step[3] !== null);
  parent.forEach((above, id) => {
    depths[id] = (depths[above] ?? -1) + 1;
    makeRoom(id, edge[id]);
    makeRoom(id, playouts ? `n ${trace?.allSteps} v 0.00` : trace?.score[id]);
  });
  for (const [, id, , , score] of trace?.steps ?? []) makeRoom(id, score);
  widthsOf.set(drawing, widths);
  return widths;
}

function figureLayout(
  { parent, trace }: Drawing,
  figure: Figure,
  collapsed: Set<number>,
  moment?: Moment,
): Layout {
  const byId = new Map<number, Placed>();
  figure.places.forEach(([x, y], id) => {
    const above = byId.get(parent[id] ?? -1);
    const isBelowAFold = above ? collapsed.has(above.id) : (parent[id] ?? -1) >= 0;
    if (isBelowAFold || (moment && !trace?.isGiven && !moment.exists(id))) return;
    const placed = { id, x, y, parent: above, children: [] };
    above?.children.push(placed);
    byId.set(id, placed);
  });
  const [nodes, right, bottom] = [[...byId.values()], figure.width, figure.height];
  return { nodes, byId, level: 0, row: 0, left: 0, top: 0, right, bottom, isTopDown: true };
}

export function layOut(drawing: Drawing, collapsed: Set<number>, moment?: Moment): Layout {
  if (drawing.figure) return figureLayout(drawing, drawing.figure, collapsed, moment);
  const childrenOf = new Map<number, number[]>();
  drawing.parent.forEach((parent, id) => {
    if (moment && !moment.exists(id)) return;
    if (!childrenOf.get(parent)?.push(id)) childrenOf.set(parent, [id]);
  });
  const widths = levelWidths(drawing);
  const [row, level] = [gridRoom(drawing) || (drawing.trace ? 38 : 26), Math.max(...widths)];
  const root = hierarchy(ABOVE_THE_ROOTS, (id) => (collapsed.has(id) ? [] : childrenOf.get(id)));
  const tidy = tree<number>()
    .nodeSize([row, 1])
    .separation((a, b) => (a.parent === b.parent ? 1 : 1.2))(root);

  const left = 24 + gridRoom(drawing) - (widths[0] ?? 0);
  const layout: Layout = {
    nodes: [],
    byId: new Map(),
    level,
    row,
    left,
    top: 0,
    bottom: 0,
    right: 0,
  };
  for (const node of tidy.descendants().slice(1)) {
    const parent = layout.byId.get(node.parent?.data ?? ABOVE_THE_ROOTS);
    const x = parent ? parent.x + (widths[node.depth - 1] ?? 0) : 0;
    const placed: Placed = { id: node.data, x, y: node.x, parent, children: [] };
    parent?.children.push(placed);
    layout.byId.set(placed.id, placed);
    layout.nodes.push(placed);
    layout.top = Math.min(layout.top, placed.y);
    layout.bottom = Math.max(layout.bottom, placed.y);
    layout.right = Math.max(layout.right, placed.x + gridRoom(drawing));
  }
  layout.nodes.sort((a, b) => a.id - b.id);
  return layout;
}
