/** A traced search as it stood after one of its steps. */
import type { Drawing, Trace } from "./protocol";

export class Moment {
  readonly clock: number;
  readonly current: number;
  readonly frontierSize: number;
  /** The way to the goal or the principal line, once the search has ended. */
  readonly path = new Set<number>();
  /** The child whose value this step backs up into the current node, or -1. */
  readonly backedUp: number;
  /** What the step did, in words. */
  readonly note: string;
  readonly isLast: boolean;
  /** The nodes on the frontier, the next one first. */
  readonly frontier: number[];
  private readonly scoresSoFar: string[] = [];
  private readonly visits: number[] = [];
  private readonly rewards: number[] = [];

  constructor(
    private readonly drawing: Drawing,
    private readonly trace: Trace,
    readonly index: number,
  ) {
    const { parent } = drawing;
    const step = trace.steps[index];
    [this.clock, this.current, this.frontierSize] = step ?? [0, 0, 0];
    this.backedUp = step?.[6] ?? -1;
    this.isLast = index >= trace.steps.length - 1;
    this.note = (this.isLast && trace.ending) || (step?.[7] ?? "");
    if (this.isLast) {
      this.clock = Math.max(this.clock, trace.allSteps - 1);
      for (const id of trace.principal) this.path.add(id);
    }
    this.frontier = trace.order.filter((id) => this.isWaiting(id));
    for (const [, leaf, , reward, score] of trace.steps.slice(0, index + 1)) {
      this.scoresSoFar[leaf] = score;
      for (let id = leaf; reward !== null && id >= 0; id = parent[id] ?? -1) {
        this.visits[id] = (this.visits[id] ?? 0) + 1;
        this.rewards[id] = (this.rewards[id] ?? 0) + reward;
      }
    }
  }

  exists(id: number): boolean {
    const { born, isRecursion } = this.trace;
    const madeWith = isRecursion ? (this.drawing.parent[id] ?? -1) : id;
    return madeWith <= 0 || (born[madeWith] ?? 0) <= this.clock;
  }

  isWaiting(id: number): boolean {
    const queued = this.trace.queued[id] ?? -1;
    return queued >= 0 && queued <= this.clock && this.clock < (this.trace.left[id] ?? 0);
  }

  isPruned(id: number): boolean {
    const pruned = this.trace.pruned[id] ?? -1;
    return pruned >= 0 && pruned <= this.clock;
  }

  folded(id: number): number {
    return this.isWaiting(id) ? 0 : (this.trace.folded[id] ?? 0);
  }

  score(id: number): string {
    const visits = this.visits[id];
    if (visits) return `n ${visits} v ${((this.rewards[id] ?? 0) / visits).toFixed(2)}`;
    const isFinal = (this.trace.scored[id] ?? 0) <= this.clock;
    return (isFinal ? this.trace.score[id] : this.scoresSoFar[id]) ?? "";
  }
}
