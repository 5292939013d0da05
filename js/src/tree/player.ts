/** The controls that play a trace. */
import { h, setText } from "../shared/dom";
import { iconButton, setIcon } from "../shared/icons";
import type { Asker } from "./ask";
import type { Explorer } from "./explorer";

const SPEEDS = [1, 2, 5, 20, 100];
const FASTEST_BEAT_MS = 50;
const BOARD_EVERY_MS = 400;

export class Player {
  readonly element: HTMLElement;
  private readonly button = iconButton("play", "Play", () => this.toggle());
  private readonly speed = h(
    "select",
    { "aria-label": "Steps a second" },
    ...SPEEDS.map((value) => h("option", { value }, `${value}/s`)),
  );
  private timer?: number;

  constructor(
    private readonly explorer: Explorer,
    private readonly asker: Asker,
  ) {
    const slider = h("input", {
      type: "range",
      min: 0,
      max: this.last,
      value: 0,
      "aria-label": "Step",
    });
    const count = h("span", { class: "sw-step" });
    const back = iconButton("back", "Step back", () => this.stepBy(-1));
    const forward = iconButton("forward", "Step forward", () => this.stepBy(1));
    this.speed.value = "2";
    this.element = h(
      "div",
      { class: "sw-bar" },
      back,
      this.button,
      forward,
      slider,
      this.speed,
      count,
      asker.button,
    );
    asker.button.addEventListener("click", () => this.pause());
    this.element.hidden = !explorer.moment;
    slider.addEventListener("input", () => {
      this.pause();
      explorer.goToStep(slider.valueAsNumber);
    });
    explorer.signal.addEventListener("abort", () => this.pause());
    explorer.onRender(() => {
      const { moment, drawing } = explorer;
      if (!moment || !drawing.trace) return;
      slider.value = `${moment.index}`;
      const frontier = moment.frontierSize ? `, frontier ${moment.frontierSize}` : "";
      setText(count, `Step ${moment.clock + 1} of ${drawing.trace.allSteps}${frontier}`);
    });
  }

  private get index(): number {
    return this.explorer.moment?.index ?? 0;
  }

  private get last(): number {
    return (this.explorer.drawing.trace?.steps.length ?? 1) - 1;
  }

  stepBy(steps: number): void {
    this.pause();
    if (this.explorer.isAsking && steps === 1) this.asker.answer();
    else this.explorer.goToStep(this.index + steps);
  }

  toggle(): void {
    if (this.timer !== undefined) {
      this.pause();
      return;
    }
    if (this.explorer.isAsking) {
      this.asker.answer();
      return;
    }
    if (this.index === this.last) this.explorer.goToStep(0);
    setIcon(this.button, "pause", "Pause");
    this.explorer.setLeastGap(BOARD_EVERY_MS);
    this.beat();
  }

  private pause(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    setIcon(this.button, "play", "Play");
    this.explorer.setLeastGap(0);
  }

  private beat(): void {
    const speed = Number(this.speed.value);
    const wait = Math.max(1000 / speed, FASTEST_BEAT_MS);
    this.timer = setTimeout(() => {
      this.beat(); // first, so that the time a step takes doesn't slow the pace
      this.explorer.goToStep(this.index + Math.round((wait * speed) / 1000));
      if (this.index === this.last) this.pause();
    }, wait);
  }
}
