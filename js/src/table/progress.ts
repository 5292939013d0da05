/** Progress over time: a chart of results, and a calendar of the daily deal and puzzles. */
import { h, svg } from "../shared/dom";
import type { OverTime } from "./protocol";
import { count, percent } from "./wording";

const [WIDTH, HEIGHT, LEFT] = [330, 90, 40];

const key = (kind: string, text: string) => h("span", { "data-mark": kind }, text);
const figure = (title: string, picture: Element, ...keys: HTMLElement[]) =>
  h("figure", {}, h("b", {}, title), picture, h("figcaption", {}, ...keys));

function chart({ title, points }: OverTime): HTMLElement {
  const x = (i: number) => LEFT + (WIDTH * (i + 0.5)) / points.length;
  const rates = points.map(([, played, won]) => won / played);
  const losses = points.map((point) => point[3]);
  // One game can throw away more than a whole chance.
  const top = Math.ceil(Math.max(1, ...losses.map(Number)));
  const y = (share: number) => 10 + HEIGHT * (1 - share / top);
  const series = (kind: string, shares: (number | null)[], says: (i: number) => string) => {
    const known = shares.flatMap((share, i) => (share === null ? [] : { i, cy: y(share) }));
    const dots = known.map(({ i, cy }) =>
      svg("circle", { cx: x(i), cy, r: 3.5 }, svg("title", {}, `${points[i]?.[0]}: ${says(i)}`)),
    );
    const line = svg("polyline", { points: known.map(({ i, cy }) => [x(i), cy]).join(" ") });
    return svg("g", { "data-mark": kind }, line, ...dots);
  };
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${LEFT + WIDTH} ${HEIGHT + 28}`, role: "img", "aria-label": title },
    ...[0, top / 2, top].flatMap((share) => [
      svg("path", { d: `M${LEFT} ${y(share)}h${WIDTH}` }),
      svg("text", { x: LEFT / 2, y: y(share) + 4 }, `${100 * share}%`),
    ]),
    ...points.flatMap(([date], i) =>
      (points.length - 1 - i) % Math.ceil(points.length / 6)
        ? []
        : svg("text", { x: Math.min(x(i), WIDTH + LEFT / 2), y: HEIGHT + 26 }, date),
    ),
    series("lost", losses, (i) => `${Math.round(100 * Number(losses[i]))}% thrown away a game`),
    series("won", rates, (i) => `${percent(rates[i] ?? 0)} of ${points[i]?.[1]} won`),
  );
  const keys = [key("won", "Win rate"), key("lost", "Chance thrown away in a reviewed game")];
  return figure(title, picture, ...keys);
}

function calendar({ days, streak }: OverTime): HTMLElement {
  const cells = days.map(([day, isWon, puzzles]) => {
    const title = `${isWon ? "Daily deal won, " : ""}${count(puzzles, "puzzle")} solved`;
    const marks = { ...(isWon && { "data-won": "" }), ...(puzzles && { "data-solved": "" }) };
    return h("span", { title, ...marks }, `${day}`);
  });
  const weekdays = [..."MTWTFSS"].map((letter) => h("small", {}, letter));
  const grid = h("div", { class: "sw-calendar" }, ...weekdays, ...cells);
  const keys = [key("deal", "Daily deal"), key("puzzles", "Puzzles")];
  return figure(`Daily streak: ${count(streak, "day")}`, grid, ...keys);
}

export const progressFigures = (overTime: OverTime): HTMLElement[] => [
  ...(overTime.points.length ? [chart(overTime)] : []),
  calendar(overTime),
];
