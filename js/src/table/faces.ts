/** Card faces as inline SVG, 100 by 140. Rank and suit sit side by side, to show when covered. */
import SUIT_PATHS from "../../../src/solitaire_widget/_engine/pictures/suits.json";
import { svg } from "../shared/dom";
import { rankLabel, rankOf, suitOf } from "./cards";
import { court } from "./courts";
import type { Face } from "./protocol";

type Pip = [x: number, y: number];

const sides = (...ys: number[]): Pip[] =>
  ys.flatMap((y): Pip[] => [
    [26, y],
    [74, y],
  ]);
const middle = (...ys: number[]): Pip[] => ys.map((y) => [50, y]);
const PIPS: Pip[][] = [
  middle(85),
  middle(58, 112),
  middle(53, 86, 119),
  sides(58, 114),
  [...sides(55, 117), ...middle(86)],
  sides(53, 86, 119),
  [...sides(53, 86, 119), ...middle(69)],
  [...sides(53, 86, 119), ...middle(69, 103)],
  [...sides(51, 74, 98, 121), ...middle(86)],
  [...sides(51, 74, 98, 121), ...middle(62, 110)],
];
const PIP_SIZES = [3, 1.6, 1.4, 1.4, 1.35, 1.3, 1.2, 1.2, 1.05, 1.05];

function suitPath(suit: string): string {
  return SUIT_PATHS[suit as keyof typeof SUIT_PATHS] ?? "";
}

function pip(suit: string, x: number, y: number, size: number): string {
  const upright = y > 90 ? -size : size;
  return `<path d="${suitPath(suit)}" transform="matrix(${size} 0 0 ${upright} ${x} ${y})"/>`;
}

function cornerIndex(face: Face): string {
  const squeeze = rankOf(face) === 10 ? ' textLength="31" lengthAdjust="spacingAndGlyphs"' : "";
  return (
    `<g class="sw-index"><text x="19" y="29"${squeeze}>${rankLabel(face).replace(/\W/, "")}</text>` +
    `${pip(suitOf(face), 46, 17.5, 1.12)}</g>`
  );
}

export function faceArt(face: Face): SVGSVGElement {
  const rank = rankOf(face);
  const pips = PIPS[rank - 1]?.map(([x, y]) => pip(suitOf(face), x, y, PIP_SIZES[rank - 1] ?? 1));
  const art = svg("svg", { viewBox: "0 0 100 140", "aria-hidden": "true" });
  const body = `<g class="sw-pips">${pips?.join("") ?? court(rank)}</g>`;
  art.innerHTML = `${cornerIndex(face)}${body}<g class="sw-pip">${pip(suitOf(face), 50, 90, 2.9)}</g>`;
  return art;
}

export function suitIcon(suit: string): SVGSVGElement {
  const attributes = { class: "sw-suit", viewBox: "-11 -11 22 22", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: suitPath(suit) }));
}

export function crownIcon(): SVGSVGElement {
  const icon = suitIcon("");
  icon.firstElementChild?.setAttribute("d", "M-8 5-10-6-4-1 0-9 4-1 10-6 8 5ZM-8 6.5H8V9H-8Z");
  return icon;
}
