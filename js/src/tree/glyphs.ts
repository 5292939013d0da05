/** Each kind of node has a shape of its own, so that none depends on colour. */
import LIGHT from "../../../src/solitaire_widget/search/_drawing/palette.json";
import { svg } from "../shared/dom";

const ring = (r: number) => `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

export { LIGHT };
export type Palette = typeof LIGHT;

export const DARK: Palette = {
  paper: "#171b19",
  ink: "#e7ece9",
  quiet: "#98a39d",
  edge: "#6a756f",
  good: "#5fd688",
  bad: "#ff8a7e",
  chance: "#c79bf5",
  waiting: "#ffc14d",
  focus: "#7db6ff",
  played: "#2f7049",
};

interface Glyph {
  name: string;
  /** A path relative to the node's centre. */
  shape: string;
  stroke: keyof Palette;
  fill?: keyof Palette;
  width?: number;
}

export const GLYPHS = {
  frontier: { name: "frontier", shape: "m-11-10h22v20h-22z", stroke: "waiting", width: 2.5 },
  current: { name: "current", shape: `${ring(13)}m13 0${ring(10)}`, stroke: "focus", width: 1.8 },
  selected: { name: "", shape: ring(11.5), stroke: "focus", width: 3 },
  twin: { name: "", shape: ring(11.5), stroke: "focus", width: 1 },
  plain: { name: "", shape: ring(5), stroke: "ink", fill: "ink" },
  open: { name: "to expand", shape: `${ring(7)}m3.5 0h7m-3.5-3.5v7`, stroke: "ink", fill: "paper" },
  win: {
    name: "win",
    shape: "m0-10 2.9 6.4 6.9.7-5.2 4.6 1.5 6.8-6.1-3.5-6.1 3.5 1.5-6.8-5.2-4.6 6.9-.7z",
    stroke: "good",
    fill: "good",
  },
  dead: { name: "dead end", shape: "m-6-6 12 12m0-12-12 12", stroke: "bad", width: 3 },
  repeat: { name: "repeat", shape: "m-6-6h12v12h-12zm3 4h6m-6 4h6", stroke: "ink", fill: "paper" },
  chance: {
    name: "chance",
    shape: "m0-9 9 9-9 9-9-9z",
    stroke: "chance",
    fill: "paper",
    width: 2.2,
  },
  max: { name: "MAX", shape: "m0-10 9 16h-18z", stroke: "ink", fill: "paper", width: 2.2 },
  min: { name: "MIN", shape: "m0 10 9-16h-18z", stroke: "bad", fill: "paper", width: 2.2 },
  end: { name: "leaf", shape: "m-6-6h12v12h-12z", stroke: "ink", fill: "paper" },
  pruned: { name: "pruned", shape: "m-9 0h18m-13-5 8 10m0-10-8 10", stroke: "bad", width: 1.8 },
  chosen: { name: "chosen", shape: "m7 0-13-7 4 7-4 7z", stroke: "good", fill: "good" },
  // Beside a shape that says whose turn it is.
  repeated: { name: "repeat", shape: "m10-12h8m-8 4h8", stroke: "ink", width: 1.6 },
  backup: { name: "value backs up", shape: "m-7 0 13-7-4 7 4 7z", stroke: "focus", fill: "focus" },
  hidden: {
    name: "hidden card",
    shape: "m-7-9h14v18h-14zm4.2 5.8a2.8 2.8 0 1 1 4 2.5q-1.2.6-1.2 2.4m0 2v1.8",
    stroke: "chance",
    width: 1.5,
    fill: "paper",
  },
  folded: { name: "folded", shape: "m-7 0 14-8v16z", stroke: "ink", fill: "edge" },
} satisfies Record<string, Glyph>;
export type GlyphName = keyof typeof GLYPHS;

export function glyphPath(name: GlyphName, d: string, palette: Palette): SVGElement {
  const { stroke, fill, width = 1.3 }: Glyph = GLYPHS[name];
  return svg("path", {
    "data-glyph": name,
    d,
    stroke: palette[stroke],
    fill: fill ? palette[fill] : "none",
    "stroke-width": width,
  });
}

/** By `Drawing.played`, less one. */
const PLAYED = [
  { name: "other line", dashes: "5 4" },
  { name: "current line", dashes: "none" },
];

/** A band beneath the edges that were played: unbroken on the current line, dashed on others. */
export function playedBands(paths: string[], palette: Palette): SVGElement[] {
  return PLAYED.flatMap(({ name, dashes }, i) => {
    const d = paths[i];
    const stroke = { stroke: palette.played, "stroke-width": 8, "stroke-dasharray": dashes };
    return d ? svg("path", { "data-edges": name, d, fill: "none", ...stroke }) : [];
  });
}
