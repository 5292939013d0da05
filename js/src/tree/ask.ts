/** Ask the class: each step of a trace waits for a prediction, and then shows the answer. */
import { button, h, setAttribute, setText } from "../shared/dom";
import type { Explorer } from "./explorer";
import { isSameValue, parseValue, type Question, questionsAbout } from "./questions";

export class Asker {
  readonly button = button("Ask the class", () => this.toggle(), { "aria-pressed": "false" });
  private readonly verdict = h("span", { role: "status" });
  private readonly text = h("b", { "aria-live": "polite" });
  private readonly input = h("input", { type: "text", "aria-label": "Your value", size: 5 });
  private readonly check = button("Check", () => this.checkGuess());
  private readonly yes = button("Yes", () => this.answer(this.question?.answer === true));
  private readonly no = button("No", () => this.answer(this.question?.answer === false));
  private readonly reveal = button("Show", () => this.answer());
  readonly element: HTMLElement;
  private waiting: Question[] = [];
  private askedAt?: number;

  constructor(private readonly explorer: Explorer) {
    const { verdict, text, input, check, yes, no, reveal } = this;
    this.element = h("div", { class: "sw-ask" }, verdict, text, input, check, yes, no, reveal);
    this.element.hidden = true;
    input.addEventListener("keydown", ({ key }) => key === "Enter" && this.checkGuess());
    explorer.onRender(() => this.update());
  }

  private get question(): Question | undefined {
    return this.waiting[0];
  }

  /** With no guess, the answer is just shown. The step is taken after its last question. */
  answer(isRight?: boolean, reason?: string): void {
    this.update();
    const { explorer } = this;
    const asked = this.waiting.shift();
    const mark = isRight === undefined ? "" : isRight ? "✓ Right. " : "✗ No. ";
    const truth = asked?.kind === "value" && !isRight ? `It is ${asked.answer}. ` : "";
    setText(this.verdict, asked ? mark + truth + (reason ?? asked.reason) : "");
    setAttribute(this.verdict, "data-right", isRight === undefined ? null : `${isRight}`);
    this.input.value = "";
    if (this.waiting.length) explorer.redraw();
    else explorer.goToStep((explorer.moment?.index ?? 0) + 1);
  }

  private checkGuess(): void {
    const { question, input, explorer } = this;
    if (question?.kind === "node") {
      const reason = question.alsoRight.get(explorer.selected);
      this.answer(!!reason || explorer.selected === question.answer, reason);
    } else if (question?.kind !== "value") return;
    else if (Number.isNaN(parseValue(input.value)))
      setText(this.verdict, "Type a number, such as 3 or 2/3.");
    else this.answer(isSameValue(input.value, question.answer));
  }

  private toggle(): void {
    const { explorer } = this;
    explorer.isAsking = !explorer.isAsking;
    this.askedAt = undefined;
    setText(this.verdict, "");
    setAttribute(this.button, "aria-pressed", `${explorer.isAsking}`);
    explorer.root.toggleAttribute("data-asking", explorer.isAsking);
    this.element.hidden = !explorer.isAsking;
    if (explorer.isAsking && explorer.moment?.isLast) explorer.goToStep(0);
    else explorer.refit();
  }

  private update(): void {
    const { explorer } = this;
    const { drawing, moment, layout, isAsking } = explorer;
    if (!isAsking || !moment) return;
    if (this.askedAt !== moment.index) {
      this.askedAt = moment.index;
      this.waiting = questionsAbout(drawing, moment.index, (id) => layout.byId.has(id));
      const about = drawing.trace?.steps[moment.index + 1]?.[1] ?? -1;
      if (this.question?.kind === "value" && layout.byId.has(about)) explorer.select(about);
    }
    const kind = this.question?.kind;
    const otherwise = moment.isLast ? "The search is over." : "What happens next?";
    setText(this.text, this.question?.text ?? otherwise);
    this.input.hidden = kind !== "value";
    this.check.hidden = kind !== "value" && kind !== "node";
    this.yes.hidden = this.no.hidden = kind !== "pruned";
    this.reveal.hidden = moment.isLast;
  }
}
