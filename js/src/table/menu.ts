/** The one menu, for what is rarely used. */
import { button, h, setAttribute, setEnabled } from "../shared/dom";
import { iconButton } from "../shared/icons";
import { GamesPanel } from "./games";
import { KEY_HELP } from "./keyboard";
import { Panel } from "./panel";
import type { Option } from "./protocol";
import { RecordPanel } from "./record";
import { statisticsPanel } from "./statistics";
import type { Table } from "./table";

const MARK_HELP = [
  ["=", "A copy of the card that you point at"],
  ["▲", "A card that it can go on"],
  ["▼", "A card that it can take"],
  ["╵ •", "On the timeline: a fork, a note"],
];

function checkbox(table: Table, label: string, name: Option): HTMLElement {
  const input = h("input", { type: "checkbox" });
  input.addEventListener("change", () =>
    table.channel.send({ op: "option", name, on: input.checked }),
  );
  table.onRender(() => {
    if (table.channel.settled) input.checked = table.board.options[name];
  });
  return h("label", {}, input, label);
}

function group(name: string, ...items: HTMLElement[]): HTMLElement {
  const caption = h("span", { class: "sw-caption", "aria-hidden": "true" }, name);
  return h("div", { role: "group", "aria-label": name }, caption, ...items);
}

/** By the player's calendar, which may not be the kernel's. */
function today(): string {
  const now = new Date();
  const parts = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  return parts.map((part) => `${part}`.padStart(2, "0")).join("-");
}

export function menu(table: Table, showLines: () => void): HTMLElement {
  const { channel } = table;
  const panel = new Panel(table, "Menu");
  const help = new Panel(table, "Keys and marks");
  const record = new RecordPanel(table);
  const games = new GamesPanel(table, record);
  const item = (label: string, action: () => void) =>
    button(label, () => {
      panel.close();
      action();
    });
  const previous = item("Back to the previous game", () => channel.send({ op: "previous" }));

  const helpRow = (cells: string[]) => h("tr", {}, ...cells.map((cell) => h("td", {}, cell)));
  help.body.append(h("table", {}, ...[...KEY_HELP, ...MARK_HELP].map(helpRow)));
  panel.element.classList.add("sw-menu");
  panel.body.append(
    group(
      "Play",
      item("Today's deal", () => channel.send({ op: "daily", date: today() })),
      item("My games", () => games.open()),
      item("Statistics", statisticsPanel(table)),
      previous,
    ),
    group(
      "Advice",
      item("Hint without peeking", () => channel.send({ op: "fairHint" })),
      item("Where did I go wrong?", () => channel.send({ op: "mistake" })),
      item("Show me a win", () => channel.send({ op: "showWin" })),
      item("Watch the planner play", () => channel.send({ op: "watch" })),
    ),
    group(
      "This table",
      item("Lines and notes", showLines),
      item("Copy game record", () => record.copy()),
      item("Paste game record", () => record.paste()),
      item("Keys and marks", () => help.toggle()),
    ),
    group(
      "Options",
      checkbox(table, "Say if I can still win", "show_verdict"),
      checkbox(table, "Winnable deals only", "winnable_only"),
      checkbox(table, "Four-colour deck", "four_colour"),
      checkbox(table, "Mark related cards", "mark_related"),
    ),
  );
  const opener = iconButton("menu", "Menu", () => panel.toggle(opener));
  table.onRender(() => {
    setEnabled(previous, table.board.hasEarlier);
    setAttribute(table.root, "data-deck", table.board.options.four_colour ? "four-colour" : null);
  });
  return opener;
}
