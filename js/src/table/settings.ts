/** The Settings panel: how the table looks and moves. Python remembers the choices. */
import { button, h, setAttribute } from "../shared/dom";
import { Panel } from "./panel";
import type { Choice, Option } from "./protocol";
import type { Table } from "./table";
import { capitalised } from "./wording";

const CHOICES: [name: Choice, label: string, values: string[]][] = [
  ["felt", "Felt", ["green", "blue", "wine", "slate"]],
  ["back", "Card backs", ["blue", "red", "teal", "black"]],
  ["animation", "Animation", ["slow", "normal", "fast", "off"]],
];

export function checkbox(table: Table, label: string, name: Option): HTMLElement {
  const input = h("input", { type: "checkbox" });
  input.addEventListener("change", () =>
    table.channel.send({ op: "option", name, on: input.checked }),
  );
  table.onRender(() => {
    if (table.channel.settled) input.checked = table.board.options[name];
  });
  return h("label", {}, input, label);
}

function choices(table: Table, name: Choice, label: string, values: string[]): HTMLElement {
  const buttons = values.map((value) => {
    const element = button(capitalised(value), () =>
      table.channel.send({ op: "set", name, value }),
    );
    if (name !== "animation") element.prepend(h("span", { [`data-${name}`]: value }));
    table.onRender(() =>
      setAttribute(element, "aria-pressed", `${table.board.options[name] === value}`),
    );
    return element;
  });
  const caption = h("span", { class: "sw-caption", "aria-hidden": "true" }, label);
  return h("div", { role: "group", "aria-label": label }, caption, ...buttons);
}

/** Returns what opens the panel. */
export function settingsPanel(table: Table): () => void {
  const panel = new Panel(table, "Settings");
  panel.element.classList.add("sw-settings");
  panel.body.append(
    ...CHOICES.map((choice) => choices(table, ...choice)),
    checkbox(table, "Four-colour deck", "four_colour"),
    checkbox(table, "Left-handed layout", "left_handed"),
    checkbox(table, "Mark related cards", "mark_related"),
  );
  table.onRender(() => {
    const { felt, back, four_colour } = table.board.options;
    setAttribute(table.root, "data-felt", felt);
    setAttribute(table.root, "data-back", back);
    setAttribute(table.root, "data-deck", four_colour ? "four-colour" : null);
  });
  return () => panel.toggle();
}
