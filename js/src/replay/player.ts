/** Where a replay stands, and how it moves. */
import { clamp } from "../shared/dom";
import { lineThrough, type ReplayStep } from "./recording";

const STEP_MS = 500;

export class Player {
  line: ReplayStep[];
  private timer?: number;

  constructor(
    public step: ReplayStep,
    private readonly onChange: () => void,
  ) {
    this.line = lineThrough(step);
  }

  get playing(): boolean {
    return this.timer !== undefined;
  }

  goTo(step: ReplayStep): void {
    this.stop();
    if (this.line[step.depth] !== step) this.line = lineThrough(step);
    this.step = step;
    this.onChange();
  }

  seek(depth: number): void {
    this.goTo(this.line[clamp(depth, 0, this.line.length - 1)] ?? this.step);
  }

  stepBy(steps: number): void {
    this.seek(this.step.depth + steps);
  }

  /** To the nearest fork or note in this direction. */
  skip(direction: 1 | -1): void {
    const marks = this.line.filter(
      (step) => isMarked(step) && (step.depth - this.step.depth) * direction > 0,
    );
    this.goTo(marks.at(direction > 0 ? 0 : -1) ?? this.step);
  }

  togglePlaying(): void {
    if (this.playing) this.stop();
    else {
      if (!this.step.next) this.seek(0);
      if (this.step.next) this.timer = setInterval(() => this.tick(), STEP_MS);
    }
    this.onChange();
  }

  private tick(): void {
    this.step = this.step.next ?? this.step;
    if (!this.step.next || this.step.note) this.stop();
    this.onChange();
  }

  private stop(): void {
    clearInterval(this.timer);
    this.timer = undefined;
  }
}

export const isMarked = (step: ReplayStep): boolean => step.children.length > 1 || step.note !== "";
