/** How the player has done, by variant. */
import { button, h, setText } from "../shared/dom";
import { keepComing, question, Rows } from "./listing";
import { Panel } from "./panel";
import { progressFigures } from "./progress";
import type { Statistics } from "./protocol";
import type { Table } from "./table";
import { duration, percent } from "./wording";

const COLUMNS: [heading: string, value: (of: Statistics) => string | number][] = [
  ["Played", ({ played }) => played],
  ["Won", ({ won }) => won],
  ["Win rate", ({ winRate }) => percent(winRate)],
  ["With hints", ({ withHints }) => withHints],
  ["Streak", ({ streak }) => streak],
  ["Best streak", ({ bestStreak }) => bestStreak],
  ["Best time", ({ bestTime }) => (bestTime === null ? "–" : duration(bestTime))],
  ["Fewest moves", ({ fewestMoves }) => fewestMoves ?? "–"],
  ["Mean time", ({ meanTime }) => duration(meanTime)],
  ["Total time", ({ totalTime }) => duration(totalTime)],
];

function figures(variants: Statistics[]): HTMLElement {
  const headings = ["Variant", ...COLUMNS.map(([heading]) => heading)];
  const line = (variant: Statistics) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, variant.title),
      ...COLUMNS.map(([, value]) => h("td", {}, `${value(variant)}`)),
    );
  return h(
    "table",
    {},
    h("tr", {}, ...headings.map((heading) => h("th", { scope: "col" }, heading))),
    ...variants.map(line),
  );
}

function remarkOn({ board: { statistics, hasLibrary } }: Table): string {
  if (!statistics) return "Looking…";
  const remark = statistics.length
    ? "Best time and fewest moves are of wins without hints."
    : "No games yet. A game counts from its first move.";
  return hasLibrary ? remark : `${remark} This table keeps nothing: these are its own games only.`;
}

/** Returns what opens the panel. */
export function statisticsPanel(table: Table): () => void {
  const panel = new Panel(table, "Statistics", () => table.render());
  const rows = new Rows("Results", panel.element);
  const remark = h("p", { class: "sw-caption" });
  const reset = button("Reset…", () => ask(true));
  const progress = h("div", { class: "sw-progress" });
  let [isAsking, drawn] = [false, ""];
  const ask = (asks: boolean) => {
    isAsking = asks;
    table.render();
    rows.focus();
  };
  const resetQuestion = () =>
    question(
      "Reset the statistics of every variant? Your games stay in My games.",
      button("Keep them", () => ask(false)),
      button("Reset", () => {
        table.channel.send({ op: "resetStatistics" });
        ask(false);
      }),
    );
  panel.element.classList.add("sw-statistics");
  rows.element.tabIndex = 0; // so that keys can scroll it
  panel.body.append(
    progress,
    rows.element,
    h("div", { class: "sw-statistics-foot" }, remark, reset),
  );
  keepComing(
    table,
    "statistics",
    () => panel.isOpen,
    (wanted) =>
      table.channel.send({ op: "statistics", wanted, zone: -new Date().getTimezoneOffset() }),
  );
  table.onRender(() => {
    const variants = table.board.statistics ?? [];
    const { overTime } = table.board;
    if (drawn !== JSON.stringify(overTime))
      progress.replaceChildren(...(overTime ? progressFigures(overTime) : []));
    drawn = JSON.stringify(overTime);
    rows.show(isAsking || variants, () => {
      if (isAsking) return resetQuestion();
      return variants.length ? [figures(variants)] : [];
    });
    // A hidden button would drop the focus, and keys would go to the notebook.
    if (!variants.length && reset.matches(":focus")) rows.focus();
    reset.hidden = isAsking || !variants.length;
    setText(remark, isAsking ? "" : remarkOn(table));
  });
  return () => {
    isAsking = false;
    panel.toggle();
    table.render();
  };
}
