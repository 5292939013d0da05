import { button, h, setAttribute, setEnabled, setText } from "../shared/dom";
import { iconButton } from "../shared/icons";
import { menu, type Sheets } from "./menu";
import { inGames, puzzleGoal } from "./puzzle";
import { RulesPanel } from "./rules";
import type { Table } from "./table";

const option = (value: string, label: string) => h("option", { value }, label);

const spacer = () => h("span", { class: "sw-spacer" });

function variantPicker(table: Table): HTMLElement {
  const custom = option("", "");
  const groups = table.families.map(([label, members]) =>
    h("optgroup", { label }, h("legend", {}, label), ...members.map((game) => option(...game))),
  );
  const select = h("select", { "aria-label": "Variant", class: "sw-variant" }, ...groups);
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
    class: "sw-deal",
    enterkeyhint: "go",
    "data-jp-suppress-context-menu": "",
    "aria-label": "Deal number",
  });
  let [typing, isFinger] = [false, false];
  const show = () => {
    const hasCells = table.board.rules.cells > 0;
    const microsofts = hasCells ? ". For Microsoft's FreeCell deals, put ms before it" : "";
    setAttribute(input, "title", `Deal number: type one and press Enter${microsofts}`);
    setAttribute(input, "inputmode", hasCells ? "text" : "numeric");
    setAttribute(input, "placeholder", table.board.deal || "deal");
    if (!typing && table.channel.settled && input.value !== table.board.deal) {
      input.value = table.board.deal;
    }
  };
  input.addEventListener("input", () => {
    typing = true;
  });
  // Under a finger, selected text calls up a menu. So the box empties instead.
  input.addEventListener("pointerdown", ({ pointerType }) => {
    isFinger = pointerType === "touch";
  });
  input.addEventListener("focus", () => {
    typing = isFinger;
    if (isFinger) input.value = "";
    else input.select();
  });
  input.addEventListener("blur", () => {
    typing = isFinger = false;
    show();
  });
  input.addEventListener("keydown", ({ key }) => {
    if (key !== "Enter") return;
    if (typing && input.value) table.channel.send({ op: "deal", deal: input.value });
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

/** Controls that move to the menu when the table is narrower than their width, in pixels. */
function overflow(table: Table, controls: [HTMLElement, number][], menu: HTMLElement): void {
  const homes = controls.map(([control, least]) => {
    const place = document.createComment("");
    control.before(place);
    return { control, least, place };
  });
  let width = Infinity;
  table.onRender(() => {
    const now = table.felt.layout?.width ?? Infinity;
    const isSame = homes.every(({ least }) => now < least === width < least);
    width = now;
    if (isSame) return;
    for (const { control, least, place } of homes) {
      if (width < least) menu.append(control);
      else place.after(control);
    }
  });
}

export function toolbar(table: Table, sheets: Sheets, fullScreen: HTMLElement): HTMLElement {
  const { channel } = table;
  const undo = iconButton("undo", "Undo", () => channel.send({ op: "undo" }));
  const redo = iconButton("redo", "Redo", () => channel.send({ op: "redo" }));
  const restart = button("Restart", () => channel.send({ op: "restart" }));
  const newDeal = button("New deal", () => channel.send({ op: "new" }));
  const hint = button("Hint", () => channel.send({ op: "fairHint" }));
  table.onRender(() => {
    const { canUndo, canRedo, puzzle } = table.board;
    setText(hint, puzzle ? "Nudge" : "Hint");
    hint.hidden = puzzle?.hasSolution === false;
    setEnabled(undo, canUndo || !channel.settled);
    setEnabled(redo, canRedo || !channel.settled);
  });
  const [variant, deal, autoplay] = [variantPicker(table), dealBox(table), autoplayPicker(table)];
  const rules = new RulesPanel(table).opener;
  const inMenu = h("div", { class: "sw-overflow" });
  // The menu would hide what they do.
  for (const control of [variant, deal, restart]) {
    const event = control === restart ? "click" : "change";
    control.addEventListener(event, () => inMenu.contains(control) && table.panel?.close());
  }
  const bar = h(
    "div",
    { class: "sw-bar sw-toolbar" },
    puzzleGoal(table),
    ...[variant, deal, newDeal, restart, spacer()].map(inGames),
    undo,
    redo,
    hint,
    ...[spacer(), autoplay].map(inGames),
    rules,
    fullScreen,
    menu(table, sheets, inMenu),
  );
  const leastWidths: [HTMLElement, number][] = [
    [variant, 370],
    [deal, 620],
    [restart, 470],
    [autoplay, 690],
    [rules, 530],
  ];
  overflow(table, leastWidths, inMenu);
  return bar;
}
