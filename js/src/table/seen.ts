/** The stock browser: every card seen so far, in the order of the waste and the stock. */
import { button, h, setAttribute, setEnabled } from "../shared/dom";
import { rankLabel, rankOf, spokenName, suitOf } from "./cards";
import type { Cursor } from "./cursor";
import { suitIcon } from "./faces";
import { RELATIONS, relation } from "./find";
import { type Board, cardsIn, type Face } from "./protocol";
import { Sheet } from "./sheet";
import type { Table } from "./table";

const SUIT_ORDER = "CDSH";
/** The caption and two rows: the least that the sheet shrinks to for the sake of a long pile. */
const LEAST_HEIGHT = 82;

const passes = (count: number): string => (count === 1 ? "a pass" : `${count} passes`);
const talonOf = (board: Board) => [...cardsIn(board, "w"), ...cardsIn(board, "stock").reverse()];
const suitOrder = (face: Face): number => SUIT_ORDER.indexOf(suitOf(face)) * 13 + rankOf(face);

export class SeenCards {
  readonly opener = button("Seen cards", () => this.toggle());
  private readonly caption = h("div", { class: "sw-seen-caption", role: "status" });
  private readonly sorter = button("Sort by suit", () => this.sort(), { "aria-pressed": "false" });
  private readonly list = h("div", {
    class: "sw-chips",
    role: "group",
    "aria-label": "Seen cards",
  });
  private readonly sheet: Sheet;
  /** These two are in the order shown. */
  private chips: HTMLElement[] = [];
  private faces: Face[] = [];
  private bySuit = false;
  private shown = "";
  private fitted = "";

  constructor(
    private readonly table: Table,
    private readonly cursor: Cursor,
  ) {
    this.sheet = new Sheet(table, "sw-seen", this.opener);
    this.sheet.element.append(
      h("div", { class: "sw-seen-head" }, this.caption, this.sorter),
      this.list,
    );
    this.sheet.element.addEventListener("keydown", (event) => this.onKey(event));
    table.onRender(() => this.update());
  }

  toggle(): void {
    if (!this.sheet.isOpen && !this.table.scene.waste) return;
    this.shown = "";
    this.sheet.toggle();
    const first = this.list.querySelector<HTMLElement>("[tabindex='0']");
    if (this.sheet.isOpen) first?.focus({ preventScroll: true });
  }

  private sort(): void {
    this.bySuit = !this.bySuit;
    setAttribute(this.sorter, "aria-pressed", `${this.bySuit}`);
    this.rebuild();
    this.sheet.makeRoom();
  }

  private update(): void {
    this.opener.hidden = !this.table.scene.waste;
    if (this.opener.hidden && this.sheet.isOpen) this.sheet.toggle();
    if (!this.sheet.isOpen) return;
    const { board, felt } = this.table;
    const { width = 0, height = 0, needed = 0 } = felt.layout ?? {};
    const content = [
      talonOf(board),
      cardsIn(board, "w").length,
      board.seen,
      board.seenPasses,
      board.pass,
    ].join("|");
    const room = Math.max(height - needed, LEAST_HEIGHT);
    const fit = [width, height, room].join("|");
    const [isStale, isMisfit] = [content !== this.shown, fit !== this.fitted];
    [this.shown, this.fitted] = [content, fit];
    if (isStale) this.rebuild();
    if (isStale || isMisfit) {
      this.sheet.element.style.setProperty("--room", `${room}px`);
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
    const waste = cardsIn(board, "w");
    const seen = talonOf(board).slice(0, board.seen.length);
    const order = [...seen.entries()];
    if (this.bySuit) order.sort(([, a], [, b]) => suitOrder(a) - suitOrder(b));
    this.faces = order.map(([, face]) => face);
    this.chips = order.map(([index, face]) => this.chip(face, index));
    this.chips[order.findIndex(([index]) => index === waste.length - 1)]?.classList.add(
      "sw-on-top",
    );
    const costly = this.chips.some((chip) => chip.dataset.passes);
    const playable = this.chips.filter((chip) => chip.classList.contains("sw-playable"));
    (playable[0] ?? this.chips[0])?.setAttribute("tabindex", "0");
    this.list.replaceChildren(...this.chips);
    const unseen = talonOf(board).length - this.faces.length;
    this.caption.replaceChildren(
      (this.faces.length
        ? `Pick a card to draw until it is on top. ${playable.length} playable, in yellow.`
        : "Cards appear here as you draw them.") +
        (costly ? " Dashed ones spend a pass." : "") +
        (unseen ? ` ${unseen} not yet seen.` : ""),
    );
  }

  private chip(face: Face, index: number): HTMLElement {
    const letter = this.table.board.seen.charAt(index);
    const route = letter.toLowerCase();
    const cost = route === "p" ? Number(this.table.board.seenPasses.charAt(index)) : 0;
    const way = route === "x" ? ", out of reach" : cost ? `, spends ${passes(cost)}` : "";
    const label = `${spokenName(face)}${letter === route ? "" : ", playable"}${way}`;
    const pick = () => (cost ? this.warn(face, index, cost) : this.drawTo(face, index, false));
    const attributes = { class: "sw-chip", tabindex: -1, title: label, "aria-label": label };
    const chip = button(rankLabel(face), pick, attributes);
    chip.append(suitIcon(suitOf(face)));
    chip.classList.toggle("sw-playable", letter !== route);
    setAttribute(chip, "data-suit", suitOf(face));
    setAttribute(chip, "data-passes", cost ? `${cost}` : null);
    setEnabled(chip, route !== "x");
    chip.addEventListener("pointerenter", () => this.table.pointAt(face));
    chip.addEventListener("pointerleave", () => this.table.pointAt(undefined));
    return chip;
  }

  private warn(face: Face, index: number, cost: number): void {
    const { pass, rules } = this.table.board;
    const go = button(cost === 1 ? "Spend it" : "Spend them", () => this.drawTo(face, index, true));
    const cancel = button("Cancel", () => {
      this.rebuild();
      this.sheet.makeRoom();
    });
    const warning = `Reaching the ${spokenName(face)} spends ${passes(cost)}. This is pass ${pass} of ${rules.passes}.`;
    this.caption.replaceChildren(h("strong", {}, warning), go, cancel);
    this.sheet.makeRoom();
    cancel.focus({ preventScroll: true });
  }

  private drawTo(card: Face, index: number, spendPass: boolean): void {
    const byKey = this.sheet.element.querySelector(":focus-visible");
    this.table.pointedAt = undefined;
    this.table.channel.send({ op: "drawTo", card, index, spendPass });
    this.table.root.focus({ preventScroll: true });
    if (byKey) this.cursor.goToNamed("w"); // so that Enter plays the card that was picked
  }

  private focusChip(index: number): void {
    this.chips[index]?.focus({ preventScroll: true });
    this.chips[index]?.scrollIntoView({ block: "nearest" });
  }

  private onKey(event: KeyboardEvent): void {
    const from = this.chips.indexOf(event.target as HTMLElement);
    const row = this.chips.filter((chip) => chip.offsetTop === this.chips[0]?.offsetTop).length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -row, ArrowDown: row }[event.key];
    if (event.key === "Escape") this.toggle();
    else if (step) this.focusChip(from + step);
    else return;
    event.preventDefault();
  }
}
