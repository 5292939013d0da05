import { button, h, setEnabled } from "../shared/dom";
import { iconButton } from "../shared/icons";
import { menu, type Sheets } from "./menu";
import { RulesPanel } from "./rules";
import type { Table } from "./table";

const option = (value: string, label: string) => h("option", { value }, label);

function variantPicker(table: Table): HTMLElement {
  const custom = option("", "");
  const options = table.board.variants.map(([name, title]) => option(name, title));
  const select = h("select", { "aria-label": "Variant", class: "sw-variant" }, ...options);
  select.addEventListener("change", () =>
    table.channel.send({ op: "variant", name: select.value }),
  );
  table.onRender(() => {
    const { variant, title } = table.board.rules;
    if (variant) custom.remove();
    else if (!custom.parentNode || custom.text !== title)
      select.prepend(Object.assign(custom, { text: title }));
    if (table.channel.settled && select.value !== variant) select.value = variant;
  });
  return select;
}

function dealBox(table: Table): HTMLElement {
  const input = h("input", {
    type: "text",
    inputmode: "numeric",
    class: "sw-deal",
    placeholder: "deal",
    title: "Deal number: type one and press Enter",
    "aria-label": "Deal number",
  });
  let typing = false;
  const show = () => {
    if (!typing && table.channel.settled && input.value !== table.board.deal) {
      input.value = table.board.deal;
    }
  };
  input.addEventListener("input", () => {
    typing = true;
  });
  input.addEventListener("focus", () => input.select());
  input.addEventListener("blur", () => {
    typing = false;
    show();
  });
  input.addEventListener("keydown", ({ key }) => {
    if (key !== "Enter") return;
    if (typing) table.channel.send({ op: "deal", deal: input.value });
    table.root.focus({ preventScroll: true });
  });
  table.onRender(show);
  return h("label", { class: "sw-deal-label" }, "#", input);
}

function autoplayPicker(table: Table): HTMLElement {
  const select = h(
    "select",
    { "aria-label": "Automatic play", title: "Which cards go to the foundations by themselves" },
    ...["off", "safe", "all"].map((mode) => option(mode, `Auto: ${mode}`)),
  );
  select.addEventListener("change", () =>
    table.channel.send({ op: "autoplay", mode: select.value }),
  );
  table.onRender(() => {
    const { autoplay } = table.board;
    if (table.channel.settled && select.value !== autoplay) select.value = autoplay;
  });
  return select;
}

export function toolbar(table: Table, sheets: Sheets): HTMLElement {
  const { channel } = table;
  const undo = iconButton("undo", "Undo", () => channel.send({ op: "undo" }));
  const redo = iconButton("redo", "Redo", () => channel.send({ op: "redo" }));
  table.onRender(() => {
    const { canUndo, canRedo } = table.board;
    setEnabled(undo, canUndo || !channel.settled);
    setEnabled(redo, canRedo || !channel.settled);
  });
  return h(
    "div",
    { class: "sw-bar sw-toolbar" },
    variantPicker(table),
    button("New deal", () => channel.send({ op: "new" })),
    dealBox(table),
    iconButton("restart", "Restart", () => channel.send({ op: "restart" })),
    undo,
    redo,
    h("span", { class: "sw-spacer" }),
    button("Hint", () => channel.send({ op: "hint" })),
    autoplayPicker(table),
    new RulesPanel(table).opener,
    menu(table, sheets),
  );
}
