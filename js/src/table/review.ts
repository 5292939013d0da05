/** A game's review: the win chance as a curve over the timeline, and a list of what cost it. */
import { button, clamp, h, setAttribute, setText, svg } from "../shared/dom";
import { Rows, row } from "./listing";
import type { Finding, Review } from "./protocol";
import { Sheet, sheetHead } from "./sheet";
import type { Table } from "./table";
import { count } from "./wording";

const COVERS = {
  all: "",
  start: "The latest moves are not reviewed.",
  other: "This line is not reviewed.",
};

function chanceAt({ points }: Review, step: number): number {
  return points.findLast(([at]) => at <= step)?.[1] ?? 0;
}

/** After the last proven win, the curve has a gap for the steps that the solver can't decide. */
function knownPieces(points: Review["points"]): Review["points"][] {
  const gap = points.findIndex(([step, chance], i) => {
    const [before = step, was = 0] = points[i - 1] ?? [];
    return was === 1 && chance === 0 && step > before + 1;
  });
  return (gap < 0 ? [points] : [points.slice(0, gap), points.slice(gap)]).filter((p) => p.length);
}

export class ReviewSheet {
  private readonly sheet: Sheet;
  private readonly progress = h("progress", { "aria-label": "Reviewing" });
  private readonly blunders = h("span", { class: "sw-caption", "data-key": "mistake" });
  private readonly luck = h("span", { class: "sw-caption", "data-key": "luck" });
  private readonly remark = h("span", { class: "sw-caption sw-caveat" });
  private readonly back = button("Back to my line", () => this.goBack());
  private readonly findings: Rows;
  private readonly area = svg("path", { class: "sw-area" });
  private readonly curve = svg("path", { class: "sw-curve" });
  private readonly here = svg("path", { class: "sw-here" });
  private readonly marks = h("div");
  private readonly plot = h("div", { class: "sw-plot" });
  private marked = "";
  private awaitsFocus = false;

  constructor(private readonly table: Table) {
    this.sheet = new Sheet(table, "sw-review");
    const { element } = this.sheet;
    element.tabIndex = -1;
    this.findings = new Rows("Findings", element);
    const box = { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": "true" };
    this.plot.append(svg("svg", box, this.area, this.curve, this.here), this.marks);
    const { progress, blunders, luck, back, remark } = this;
    element.append(
      sheetHead(this.sheet, "Review", progress, blunders, luck, back, remark),
      this.findings.element,
      this.plot,
    );
    this.plot.addEventListener("click", (event) => this.seek(event));
    let [wasOpen, had] = [false, false];
    table.onRender(() => {
      const has = !!table.board.review;
      const wasOffered = has && !had && !wasOpen; // by a hint, so Python has begun already
      had = has;
      if (wasOffered) {
        wasOpen = true;
        this.sheet.toggle();
      } else if (wasOpen !== this.sheet.isOpen) {
        wasOpen = this.sheet.isOpen;
        table.channel.send({ op: "review", on: wasOpen });
      } else if (wasOpen) this.update();
      table.root.classList.toggle("sw-reviewing", this.sheet.isOpen);
    });
  }

  /** If it is open already, the game is reviewed afresh. */
  open(): void {
    if (this.sheet.isOpen) this.table.channel.send({ op: "review", on: true });
    else this.sheet.toggle();
    this.sheet.element.focus({ preventScroll: true });
    this.awaitsFocus = true;
  }

  private get steps(): number {
    return this.table.board.steps || 1;
  }

  private update(): void {
    const { board, channel } = this.table;
    // Another game, or a refusal.
    if (!board.review && channel.settled) {
      this.sheet.toggle();
      return;
    }
    this.sheet.fitWidth();
    this.alignWithTimeline();
    setAttribute(this.here, "d", `M${board.step / this.steps} 0v1`);
    const waiting = { progress: 0, points: [], findings: [], summary: "", caveat: "" };
    this.show(board.review ?? { ...waiting, covers: "all", canGoBack: false });
  }

  private show(review: Review): void {
    const { progress, points, findings, summary, covers } = review;
    const { steps } = this;
    const isDone = progress >= 1;
    const found = (kind: Finding["kind"]) => findings.filter((one) => one.kind === kind).length;
    this.progress.value = progress;
    this.progress.hidden = isDone;
    this.blunders.hidden = this.luck.hidden = !isDone || covers === "other";
    this.back.hidden = !review.canGoBack;
    setText(this.blunders, count(found("mistake"), "mistake"));
    setText(this.luck, count(found("luck"), "unlucky card"));
    setText(this.remark, COVERS[covers] || review.caveat);
    setAttribute(this.remark, "title", this.remark.textContent);

    const pieces = knownPieces(points).map((piece) => ({
      line: `M${piece.map(([step, chance]) => `${step / steps} ${1 - chance}`).join("L")}`,
      left: (piece[0]?.[0] ?? 0) / steps,
    }));
    setAttribute(this.curve, "d", pieces.map(({ line }) => line).join(""));
    setAttribute(this.area, "d", pieces.map(({ line, left }) => `${line}V1H${left}Z`).join(""));
    const marked = JSON.stringify([steps, points, findings]);
    if (marked !== this.marked) this.marks.replaceChildren(...this.marksOf(review));
    this.marked = marked;

    const heading = covers === "other" ? "On the line that you left:" : summary;
    this.findings.show([findings, heading], () => [
      ...(heading ? [h("p", {}, heading)] : []),
      ...findings.map((finding) => this.findingRow(finding)),
    ]);
    if (this.awaitsFocus && isDone) {
      this.awaitsFocus = false;
      if (this.sheet.element.matches(":focus"))
        this.findings.element.querySelector("button")?.focus({ preventScroll: true });
    }
  }

  private findingRow(finding: Finding): HTMLElement {
    const { kind, node, text, current, hasBetter } = finding;
    const element = row("", text, current, () => this.send({ op: "goto", node }));
    element.dataset.key = kind;
    if (hasBetter) {
      element.append(
        button("Try again", () => this.send({ op: "tryAgain", node })),
        button("Show", () => this.send({ op: "better", node }), { title: "Play the better move" }),
      );
    }
    return element;
  }

  private marksOf(review: Review): HTMLElement[] {
    return review.findings.flatMap(({ kind, step, node, text, hasBetter }) => {
      if (step === null || kind === "slow") return [];
      // The list has the same findings, for the keyboard.
      const forPointer = { tabindex: -1, "aria-hidden": "true", "data-key": kind, title: text };
      const mark = button(
        "",
        () => this.send({ op: hasBetter ? "tryAgain" : "goto", node }),
        forPointer,
      );
      mark.style.left = `${(100 * step) / this.steps}%`;
      mark.style.bottom = `${100 * chanceAt(review, step)}%`;
      return mark;
    });
  }

  private alignWithTimeline(): void {
    const track = this.table.root.querySelector(".sw-track svg")?.getBoundingClientRect();
    if (!track) return;
    const { element } = this.sheet;
    const left = track.left - element.getBoundingClientRect().left;
    element.style.setProperty("--track-left", `${left}px`);
    element.style.setProperty("--track-width", `${track.width}px`);
  }

  /** The keys go back to the cards, where the player is about to look for a move. */
  private send(request: { op: "goto" | "tryAgain" | "better"; node: number }): void {
    if (request.op === "tryAgain") this.table.root.focus({ preventScroll: true });
    this.table.channel.send(request);
  }

  private goBack(): void {
    this.findings.focus();
    this.table.channel.send({ op: "backToMyLine" });
  }

  private seek({ clientX, target }: MouseEvent): void {
    this.table.root.focus({ preventScroll: true });
    if (target instanceof HTMLButtonElement) return;
    const { left, width } = this.plot.getBoundingClientRect();
    const step = Math.round(((clientX - left) / width) * this.steps);
    this.table.channel.send({ op: "seek", step: clamp(step, 0, this.table.board.steps) });
  }
}
