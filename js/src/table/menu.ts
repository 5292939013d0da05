/** The one menu, for what is rarely used. */
import { button, h, setAttribute, setEnabled } from "../shared/dom";
import { iconButton } from "../shared/icons";
import { gamesPanel } from "./games";
import { KEY_HELP } from "./keyboard";
import { Panel } from "./panel";
import type { Option } from "./protocol";
import { RecordPanel } from "./record";
import type { Table } from "./table";

const MARK_HELP = [
  ["=", "A copy of the card that you point at"],
  ["▲", "A card that it can go on"],
  ["▼", "A card that it can take"],
  ["╵ •", "On the timeline: a fork, a note"],
];

function rows(cells: (string | number)[][], tag: "td" | "th" = "td"): HTMLElement[] {
  return cells.map((row) => h("tr", {}, ...row.map((cell) => h(tag, {}, `${cell}`))));
}

function checkbox(
  table: Table,
  label: string,
  isOn: () => boolean,
  set: (on: boolean) => void,
): HTMLElement {
  const input = h("input", { type: "checkbox" });
  input.addEventListener("change", () => set(input.checked));
  table.onRender(() => {
    if (table.channel.settled) input.checked = isOn();
  });
  return h("label", {}, input, label);
}

export function menu(table: Table, showLines: () => void): HTMLElement {
  const { channel } = table;
  const panel = new Panel(table, "Menu");
  const help = new Panel(table, "Keys and marks");
  const record = new RecordPanel(table);
  const scores = h("table", { class: "sw-scores" });
  const item = (label: string, action: () => void) =>
    button(label, () => {
      panel.close();
      action();
    });
  const option = (label: string, name: Option) =>
    checkbox(
      table,
      label,
      () => table.board.options[name],
      (on) => channel.send({ op: "option", name, on }),
    );
  const previous = item("Back to the previous game", () => channel.send({ op: "previous" }));

  help.body.append(h("table", {}, ...rows([...KEY_HELP, ...MARK_HELP])));
  panel.element.classList.add("sw-menu");
  panel.body.append(
    item("Hint without peeking", () => channel.send({ op: "fairHint" })),
    item("Where did I go wrong?", () => channel.send({ op: "mistake" })),
    item("Show me a win", () => channel.send({ op: "showWin" })),
    item("Watch the planner play", () => channel.send({ op: "watch" })),
    option("Say if I can still win", "show_verdict"),
    option("Winnable deals only", "winnable_only"),
    h("hr"),
    option("Four-colour deck", "four_colour"),
    checkbox(
      table,
      "Mark related cards",
      () => table.findsCards,
      (on) => {
        table.findsCards = on;
      },
    ),
    h("hr"),
    item("Lines and notes", showLines),
    item("Games at this table", gamesPanel(table)),
    previous,
    item("Copy game record", () => record.copy()),
    item("Paste game record", () => record.paste()),
    item("Keys and marks", () => help.toggle()),
    scores,
  );
  const opener = iconButton("menu", "Menu", () => {
    const played = table.board.scores;
    const heading = rows([["At this table", "Played", "Won"]], "th");
    scores.replaceChildren(...heading, ...rows(played.length ? played : [["No games yet", 0, 0]]));
    panel.toggle(opener);
  });
  table.onRender(() => {
    setEnabled(previous, table.board.hasEarlier);
    setAttribute(table.root, "data-deck", table.board.options.four_colour ? "four-colour" : null);
  });
  return opener;
}
