/** The one menu, for what is rarely used. */
import { button, h, setAttribute, setEnabled, setText } from "../shared/dom";
import { iconButton } from "../shared/icons";
import { GamesPanel } from "./games";
import { KEY_HELP } from "./keyboard";
import { Panel } from "./panel";
import { inGames, nextPuzzle } from "./puzzle";
import { RecordPanel } from "./record";
import { webPageSaver } from "./saving";
import { checkbox, settingsPanel } from "./settings";
import { statisticsPanel } from "./statistics";
import type { Table } from "./table";
import { capitalised, today } from "./wording";

const MARK_HELP = [
  ["Right click", "Send the card home"],
  ["=", "A copy of the card that you point at"],
  ["▲", "A card that it can go on"],
  ["▼", "A card that it can take"],
  ["t1, w, f, c", "In moves: the first pile, the waste, the foundations, a cell"],
  ["╵ •", "On the timeline: a fork, a note"],
];

function dealsPicker(table: Table): HTMLElement {
  const kinds = ["any", "winnable", "easy", "medium", "hard"];
  const options = kinds.map((kind) => h("option", { value: kind }, capitalised(kind)));
  const select = h("select", { "aria-label": "New deals" }, ...options);
  select.addEventListener("change", () => table.channel.send({ op: "deals", kind: select.value }));
  table.onRender(() => {
    const { difficulty, winnable_only } = table.board.options;
    const kind = difficulty ?? (winnable_only ? "winnable" : "any");
    if (table.channel.settled && select.value !== kind) select.value = kind;
    options[1]?.toggleAttribute("disabled", !!table.board.noSolver);
  });
  return h("label", {}, "New deals", select);
}

/** Without the solver, a control looks unavailable and does nothing. The menu's foot says why. */
function needsSolver(table: Table, element: HTMLElement): HTMLElement {
  const control = element.querySelector("input") ?? element;
  const refuse = (event: Event) => {
    if (!control.hasAttribute("aria-disabled")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  control.addEventListener("click", refuse, { capture: true });
  table.onRender(() => {
    const { noSolver } = table.board;
    // An option that a cell switched on can still be switched off.
    setEnabled(control, !noSolver || control.matches(":checked"));
    setAttribute(element, "title", noSolver);
  });
  return element;
}

function group(name: string, ...items: HTMLElement[]): HTMLElement {
  const caption = h("span", { class: "sw-caption", "aria-hidden": "true" }, name);
  return h("div", { role: "group", "aria-label": name }, caption, ...items);
}

export type Sheets = Record<"lines" | "analysis" | "review", { open(): void }>;

export function menu(table: Table, sheets: Sheets, fromToolbar: HTMLElement): HTMLElement {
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
  const advice = (label: string, op: "hint" | "showWin" | "watch") =>
    needsSolver(
      table,
      item(label, () => channel.send({ op })),
    );
  const whyNot = h("p", { role: "note" });
  const previous = item("Back to the previous game", () => channel.send({ op: "previous" }));

  const helpRow = (cells: string[]) => h("tr", {}, ...cells.map((cell) => h("td", {}, cell)));
  help.body.append(h("table", {}, ...[...KEY_HELP, ...MARK_HELP].map(helpRow)));
  panel.element.classList.add("sw-menu");
  panel.body.append(
    fromToolbar,
    group(
      "Play",
      item("Today's deal", () => channel.send({ op: "daily", date: today() })),
      item("Puzzles", () => channel.send(nextPuzzle())),
      item("Lines and notes", () => sheets.lines.open()),
      item("My games", () => games.open()),
      item("Statistics", statisticsPanel(table)),
    ),
    inGames(
      group(
        "Advice",
        needsSolver(
          table,
          item("Best moves", () => sheets.analysis.open()),
        ),
        needsSolver(
          table,
          item("Review this game", () => sheets.review.open()),
        ),
        advice("Hint that peeks", "hint"),
        advice("Show me a win", "showWin"),
        advice("Watch the planner play", "watch"),
      ),
    ),
    group(
      "This table",
      item("Copy game record", () => record.copy()),
      item("Paste game record", () => record.paste()),
      item("Save as a web page", webPageSaver(table)),
      previous,
    ),
    group(
      "Options",
      needsSolver(table, checkbox(table, "Say if I can still win", "show_verdict")),
      dealsPicker(table),
      item("Settings", settingsPanel(table)),
      item("Keys and marks", () => help.toggle()),
    ),
    whyNot,
  );
  const opener = iconButton("menu", "Menu", () => panel.toggle(opener));
  table.onRender(() => {
    whyNot.hidden = !table.board.noSolver;
    setText(whyNot, table.board.noSolver ?? "");
    setEnabled(previous, table.board.hasEarlier);
  });
  return opener;
}
