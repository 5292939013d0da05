/** The best moves from here, which Python ranks for as long as this sheet is open. */
import { h, setAttribute, setEnabled, setText } from "../shared/dom";
import { keepComing } from "./listing";
import type { Place, RankedStep } from "./protocol";
import { Sheet, sheetHead } from "./sheet";
import type { Table } from "./table";
import { capitalised, count, percent, percentRange } from "./wording";

const MOST_STEPS = 4;

function standing(step: RankedStep, all: RankedStep[]): string {
  const equals = all.flatMap((other, i) =>
    other !== step && other.rank === step.rank ? i + 1 : [],
  );
  if (step.rank === all[0]?.rank) return equals.length ? "equal best" : "best";
  return equals.length ? `equal to ${equals.join(", ")}` : "";
}

function detail({ chance, low, high, movesToWin }: RankedStep): string {
  if (movesToWin) return `in ${count(movesToWin, "move")}`;
  return chance === null ? "undecided" : low < high ? percentRange(low, high) : "";
}

/** Changed in place, since a button that is rebuilt in the middle of a click loses it. */
class StepRow {
  readonly element = h("button", { type: "button", class: "sw-step" });
  step?: RankedStep;
  private readonly number = h("span", { class: "sw-number" });
  private readonly name = h("b");
  private readonly reason = h("span");
  private readonly standing = h("span", { class: "sw-standing" });
  private readonly bar = h("span", { class: "sw-interval", "aria-hidden": "true" });
  private readonly share = h("b");
  private readonly interval = h("span");

  constructor(private readonly index: number) {
    this.element.append(
      this.number,
      h("span", { class: "sw-step-text" }, this.name, " ", this.reason),
      this.standing,
      this.bar,
      h("span", { class: "sw-share" }, this.share, " ", this.interval),
    );
  }

  /** The first row stays when there is no step, to keep the focus from move to move. */
  show(all: RankedStep[], otherwise: string, inFocus: number): void {
    const { element, index } = this;
    const step = all[index];
    this.step = step;
    element.hidden = !step && index > 0;
    setEnabled(element, !!step);
    setAttribute(element, "aria-current", `${!!step && index === inFocus}`);
    setAttribute(element, "data-best", step && step.rank === all[0]?.rank ? "" : null);
    const chance = step?.chance ?? null;
    this.number.hidden = this.bar.hidden = !step;
    this.bar.style.visibility = chance === null ? "hidden" : "";
    setText(this.number, `${index + 1}`);
    setText(this.name, capitalised(step?.text ?? ""));
    setText(this.reason, step ? step.reason && `· ${step.reason}` : otherwise);
    setText(this.standing, step ? standing(step, all) : "");
    setText(this.share, chance === null ? "" : percent(chance));
    setText(this.interval, step ? detail(step) : "");
    for (const part of ["low", "chance", "high"] as const)
      this.bar.style.setProperty(`--${part}`, `${100 * (step?.[part] ?? 0)}%`);
  }
}

export class AnalysisSheet {
  private readonly sheet: Sheet;
  private readonly status = h("span", { class: "sw-caption" });
  private readonly caveat = h("p", { class: "sw-caption" }, "\u00a0");
  private readonly rows = Array.from({ length: MOST_STEPS }, (_, index) => new StepRow(index));
  private readonly list = h("div", { class: "sw-steps" });
  private node?: number;
  /** The row that the pointer or the keys last came to. */
  private inFocus = 0;

  constructor(private readonly table: Table) {
    this.sheet = new Sheet(table, "sw-analysis");
    const { list } = this;
    list.append(...this.rows.map(({ element }) => element));
    this.sheet.element.append(sheetHead(this.sheet, "Best moves", this.status), list, this.caveat);
    this.rows.forEach(({ element }, index) => {
      element.addEventListener("click", ({ detail }) => {
        if (detail) table.root.focus({ preventScroll: true });
        this.choose(index);
      });
      for (const type of ["pointermove", "focus"])
        element.addEventListener(type, () => this.turnTo(index));
      element.addEventListener("keydown", (event) => {
        const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
        if (!by) return;
        event.preventDefault();
        this.focus(index + by);
      });
    });
    const ask = (on: boolean) => table.channel.send({ op: "analyse", on });
    table.onRender(() => table.board.puzzle && this.sheet.isOpen && this.sheet.toggle());
    keepComing(table, "analysis", () => this.sheet.isOpen, ask);
    table.onRender(() => this.update());
  }

  /** Of the row in focus. */
  get arrow(): [Place, Place] | undefined {
    return this.sheet.isOpen ? this.steps[this.inFocus]?.arrow : undefined;
  }

  toggle(): void {
    this.list.style.minHeight = "";
    // Python refuses, and says why.
    const { noSolver, puzzle } = this.table.board;
    if (noSolver || puzzle) this.table.channel.send({ op: "analyse", on: true });
    else this.sheet.toggle();
    if (this.sheet.isOpen) this.focus(0);
  }

  open(): void {
    if (!this.sheet.isOpen) this.toggle();
  }

  private get steps(): RankedStep[] {
    const { board, channel } = this.table;
    return channel.guesses.length ? [] : (board.analysis?.options ?? []);
  }

  private focus(index: number): void {
    this.rows[index]?.element.focus({ preventScroll: true });
  }

  private turnTo(index: number): void {
    if (index === this.inFocus) return;
    this.inFocus = index;
    this.table.render();
  }

  private choose(index: number): void {
    const { board, channel } = this.table;
    const text = this.steps[index]?.text;
    if (!board.analysis || !text || !channel.settled) return;
    channel.send({ op: "choose", node: board.analysis.node, text });
  }

  private update(): void {
    if (!this.sheet.isOpen) return;
    const { steps } = this;
    const { analysis } = this.table.board;
    const { samples = 0, done = false, node } = analysis ?? {};
    const tried = `${count(samples, "arrangement")} of the hidden cards${done ? "" : " so far…"}`;
    const nothing = done && !analysis?.options.length && analysis?.caveat;
    setText(this.caveat, (!nothing && analysis?.caveat) || "\u00a0");
    setText(this.status, steps.length && samples ? tried : "");

    // The focus stays with a step as the order changes, unless it is on the first.
    const focused = this.rows.findIndex(({ element }) => element.matches(":focus"));
    const text = this.rows[focused]?.step?.text;
    const follows = node === this.node ? steps.findIndex((step) => step.text === text) : 0;
    if (node !== this.node) this.inFocus = 0;
    this.node = node;
    for (const row of this.rows) row.show(steps, nothing || "Thinking…", this.inFocus);
    if (focused > 0) this.focus(Math.max(follows, 0));
    setAttribute(this.sheet.element, "aria-busy", `${!done}`);
    // It grows to fit long reasons, but doesn't shrink, so that the cards above it hold still.
    this.list.style.minHeight = `${this.list.offsetHeight}px`;
    this.sheet.makeRoom();
  }
}
