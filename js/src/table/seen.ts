/** The stock browser: every card seen so far, in the order of the waste and the stock. */
import { button, h, setAttribute, setEnabled } from "../shared/dom";
import { rankLabel, spokenName, suitOf } from "./cards";
import { suitIcon } from "./faces";
import { RELATIONS, relation } from "./find";
import { type Face, words } from "./protocol";
import { Sheet } from "./sheet";
import type { Table } from "./table";

const ROUTES: Record<string, string> = { p: ", spends a pass", x: ", out of reach" };

export class SeenCards {
  readonly opener = button("Seen cards", () => this.toggle());
  private readonly caption = h("div", { class: "sw-seen-caption", role: "status" });
  private readonly list = h("div", {
    class: "sw-chips",
    role: "group",
    "aria-label": "Seen cards",
  });
  private readonly sheet: Sheet;
  private chips: HTMLElement[] = [];
  private faces: Face[] = [];
  private shown = "";

  constructor(private readonly table: Table) {
    this.sheet = new Sheet(table, "sw-seen", this.opener);
    this.sheet.element.append(this.caption, this.list);
    this.sheet.element.addEventListener("keydown", (event) => this.onKey(event));
    table.onRender(() => this.update());
  }

  toggle(): void {
    this.shown = "";
    this.sheet.toggle();
    const first = this.list.querySelector<HTMLElement>("[tabindex='0']");
    if (this.sheet.isOpen) first?.focus({ preventScroll: true });
  }

  private update(): void {
    const { board, felt } = this.table;
    const content = [board.waste, board.stock, board.seen, board.pass, felt.layout?.width].join(
      "|",
    );
    if (!this.sheet.isOpen) return;
    if (content !== this.shown) {
      this.shown = content;
      this.rebuild();
      this.sheet.makeRoom();
    }
    this.chips.forEach((chip, i) => {
      const kind = relation(this.table, this.faces[i] ?? "");
      for (const name of RELATIONS) chip.classList.toggle(name, name === kind);
    });
  }

  private rebuild(): void {
    const { board, root } = this.table;
    if (this.sheet.element.matches(":focus-within")) root.focus({ preventScroll: true });
    const waste = words(board.waste);
    this.faces = [...waste, ...words(board.stock)].slice(0, board.seen.length);
    this.chips = this.faces.map((face, i) => this.chip(face, i));
    this.chips[waste.length - 1]?.classList.add("sw-on-top");
    const playable = this.chips.filter((chip) => chip.classList.contains("sw-playable"));
    (playable[0] ?? this.chips[0])?.setAttribute("tabindex", "0");
    this.list.replaceChildren(...this.chips);
    const unseen = waste.length + words(board.stock).length - this.faces.length;
    this.caption.replaceChildren(
      (this.faces.length
        ? `Pick a card to draw until it is on top. ${playable.length} playable, in yellow.`
        : "Cards appear here as you draw them.") + (unseen ? ` ${unseen} not yet seen.` : ""),
    );
  }

  private chip(face: Face, index: number): HTMLElement {
    const letter = this.table.board.seen.charAt(index);
    const route = letter.toLowerCase();
    const label = `${spokenName(face)}${letter === route ? "" : ", playable"}${ROUTES[route] ?? ""}`;
    const pick = () => (route === "p" ? this.warn(face, index) : this.drawTo(face, index, false));
    const attributes = { class: "sw-chip", tabindex: -1, title: label, "aria-label": label };
    const chip = button(rankLabel(face), pick, attributes);
    chip.append(suitIcon(suitOf(face)));
    chip.classList.toggle("sw-playable", letter !== route);
    setAttribute(chip, "data-suit", suitOf(face));
    setEnabled(chip, route !== "x");
    chip.addEventListener("pointerenter", () => this.table.pointAt(face));
    chip.addEventListener("pointerleave", () => this.table.pointAt(undefined));
    return chip;
  }

  private warn(face: Face, index: number): void {
    const { pass, rules } = this.table.board;
    const go = button("Spend it", () => this.drawTo(face, index, true));
    const cancel = button("Cancel", () => {
      this.rebuild();
    });
    const warning = `Reaching the ${spokenName(face)} spends a pass. This is pass ${pass} of ${rules.passes}.`;
    this.caption.replaceChildren(h("strong", {}, warning), go, cancel);
    cancel.focus({ preventScroll: true });
  }

  private drawTo(card: Face, index: number, spendPass: boolean): void {
    this.table.pointedAt = undefined;
    this.table.channel.send({ op: "drawTo", card, index, spendPass });
    this.table.root.focus({ preventScroll: true });
  }

  private onKey(event: KeyboardEvent): void {
    const from = this.chips.indexOf(event.target as HTMLElement);
    const row = this.chips.filter((chip) => chip.offsetTop === this.chips[0]?.offsetTop).length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -row, ArrowDown: row }[event.key];
    if (event.key === "Escape" || event.key === "s") this.toggle();
    else if (step) this.chips[from + step]?.focus({ preventScroll: true });
    else return;
    event.preventDefault();
  }
}
