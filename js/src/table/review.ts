/** A game's review: its share of wins as a curve over the timeline, and a list of its mistakes. */
import { button, clamp, h, setAttribute, setText, svg } from "../shared/dom";
import { Rows, row } from "./listing";
import type { Review } from "./protocol";
import { Sheet, sheetHead } from "./sheet";
import type { Table } from "./table";
import { count } from "./wording";

const CAVEAT = "The share of wins with every card known, which overstates your chance.";

const shareAt = ({ points }: Review, step: number): number =>
  points.findLast(([at]) => at <= step)?.[1] ?? 0;

export class ReviewSheet {
  private readonly sheet: Sheet;
  private readonly progress = h("progress", { "aria-label": "Reviewing" });
  private readonly blunders = h("span", { class: "sw-caption", "data-key": "mistake" });
  private readonly luck = h("span", { class: "sw-caption", "data-key": "luck" });
  private readonly back = button("Back to my line", () => this.goBack());
  private readonly mistakes: Rows;
  private readonly area = svg("path", { class: "sw-area" });
  private readonly curve = svg("path", { class: "sw-curve" });
  private readonly here = svg("path", { class: "sw-here" });
  private readonly marks = h("div");
  private readonly plot = h("div", { class: "sw-plot", title: CAVEAT });
  private shown?: Review | null;
  private marked = "";
  /** The mistake whose better move was last opened, which took its line off the timeline. */
  private left?: number;
  private awaitsFocus = false;

  constructor(private readonly table: Table) {
    this.sheet = new Sheet(table, "sw-review");
    const { element } = this.sheet;
    element.tabIndex = -1;
    this.mistakes = new Rows("Mistakes", element);
    const box = { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": "true" };
    this.plot.append(svg("svg", box, this.area, this.curve, this.here), this.marks);
    const caveat = h("span", { class: "sw-caption sw-caveat" }, CAVEAT);
    element.append(
      sheetHead(this.sheet, "Review", this.progress, this.blunders, this.luck, this.back, caveat),
      this.mistakes.element,
      this.plot,
    );
    this.plot.addEventListener("click", (event) => this.seek(event));
    let wasOpen = false;
    table.onRender(() => {
      if (wasOpen === this.sheet.isOpen) return this.update();
      wasOpen = this.sheet.isOpen;
      table.root.classList.toggle("sw-reviewing", wasOpen);
      table.channel.send({ op: "review", on: wasOpen });
    });
  }

  /** If it is open already, the game is reviewed afresh. */
  open(): void {
    if (this.sheet.isOpen) this.table.channel.send({ op: "review", on: true });
    else this.sheet.toggle();
    this.sheet.element.focus({ preventScroll: true });
    this.awaitsFocus = true;
    this.left = undefined;
  }

  private get steps(): number {
    return this.table.board.steps || 1;
  }

  private update(): void {
    if (!this.sheet.isOpen) return;
    const { board, channel } = this.table;
    const { review } = board;
    // Another game, or a refusal.
    if (!review && channel.settled) {
      this.sheet.toggle();
      return;
    }
    this.sheet.fitWidth();
    this.alignWithTimeline();
    setAttribute(this.here, "d", `M${board.step / this.steps} 0v1`);
    if (review !== this.shown)
      this.show(review ?? { progress: 0, points: [], mistakes: [], luck: [] });
    this.shown = review;
  }

  private show(review: Review): void {
    const { progress, points, mistakes, luck } = review;
    const { steps } = this;
    const isDone = progress >= 1;
    this.progress.value = progress;
    this.progress.hidden = isDone;
    this.blunders.hidden = this.luck.hidden = !isDone;
    this.back.hidden = this.left === undefined || mistakes.some(({ node }) => node === this.left);
    setText(this.blunders, count(mistakes.length, "mistake"));
    setText(this.luck, count(luck.length, "unlucky card"));

    const line = points.map(([step, share]) => `${step / steps} ${1 - share}`).join("L");
    setAttribute(this.curve, "d", line && `M${line}`);
    setAttribute(this.area, "d", line && `M${line}V1H${(points[0]?.[0] ?? 0) / steps}Z`);
    const marked = JSON.stringify([steps, points, mistakes, luck]);
    if (marked !== this.marked) this.marks.replaceChildren(...this.marksOf(review));
    this.marked = marked;

    this.mistakes.show([mistakes, isDone], () => {
      if (isDone && !mistakes.length) return [h("p", {}, "No mistake found on this line.")];
      return mistakes.map(({ node, text }) => row("", text, false, () => this.better(node)));
    });
    if (this.awaitsFocus && isDone) {
      this.awaitsFocus = false;
      if (this.sheet.element.matches(":focus")) this.mistakes.focus();
    }
  }

  private marksOf(review: Review): HTMLElement[] {
    const placed = (mark: HTMLElement, key: string, step: number, text: string) => {
      mark.dataset.key = key;
      mark.title = text;
      mark.style.left = `${(100 * step) / this.steps}%`;
      mark.style.bottom = `${100 * shareAt(review, step)}%`;
      return mark;
    };
    // The list has the same mistakes, for the keyboard.
    const forPointer = { tabindex: -1, "aria-hidden": "true" };
    return [
      ...review.luck.map((step) => placed(h("span"), "luck", step, "Bad luck in what turned up")),
      ...review.mistakes.map(({ step, node, text }) =>
        placed(
          button("", () => this.better(node), forPointer),
          "mistake",
          step,
          text,
        ),
      ),
    ];
  }

  private alignWithTimeline(): void {
    const track = this.table.root.querySelector(".sw-track svg")?.getBoundingClientRect();
    if (!track) return;
    const { element } = this.sheet;
    const left = track.left - element.getBoundingClientRect().left;
    element.style.setProperty("--track-left", `${left}px`);
    element.style.setProperty("--track-width", `${track.width}px`);
  }

  private better(node: number): void {
    this.left = node;
    this.table.channel.send({ op: "better", node });
  }

  private goBack(): void {
    this.mistakes.focus();
    if (this.left !== undefined) this.table.channel.send({ op: "goto", node: this.left });
  }

  private seek({ clientX, target }: MouseEvent): void {
    this.table.root.focus({ preventScroll: true });
    if (target instanceof HTMLButtonElement) return;
    const { left, width } = this.plot.getBoundingClientRect();
    const step = Math.round(((clientX - left) / width) * this.steps);
    this.table.channel.send({ op: "seek", step: clamp(step, 0, this.table.board.steps) });
  }
}
