import type { AnyModel } from "@anywidget/types";
import { isVsCode } from "./viewport";

export interface Notice {
  text: string;
  kind: "info" | "refused" | "error";
  /** Tells two notices with the same text apart. */
  number: number;
}

export interface State {
  acks: Record<string, number>;
  notice: Notice | null;
  serial: number;
  /** What the last page to speak said of itself. */
  inSight: boolean;
}

/** Requests that the user didn't make, and so isn't waiting for. */
type Background = { op: "ping" } | { op: "visible"; on: boolean };

interface Pending<Request, Guess> {
  n: number;
  request: Request | Background;
  guess?: Guess;
}

const LATE_MS = 2500;
const QUIET_MS = 4000;
/** A busy kernel keeps what it was sent, so stopping loses nothing. */
const RETRIES = 3;

const isBackground = ({ op }: { op: string }): boolean => op === "ping" || op === "visible";

/**
 * The page's half of _widgets/channel.py, shared by all views of one widget. Each write carries
 * every unacknowledged request, so a write that is overwritten or dropped loses nothing.
 */
export class Channel<S extends State, Request extends { op: string }, Guess = never> {
  state: S;
  late = false;
  /** Whether this is a page made from a notebook, where no kernel will ever answer. */
  readonly isSaved: boolean;
  private pending: Pending<Request, Guess>[] = [];
  private readonly client = Math.random().toString(36).slice(2);
  private readonly listeners = new Set<() => void>();
  private readonly viewsInSight = new Set<Element>();
  private sent = 0;
  private writes = 0;
  private heardAt = 0;
  private retries = 0;
  private timer?: number;

  constructor(
    private readonly model: AnyModel,
    signal: AbortSignal,
  ) {
    this.state = model.get("_state");
    const savedState = 'script[type="application/vnd.jupyter.widget-state+json"]';
    this.isSaved = !!(model.get("_saved") || document.querySelector(savedState));
    model.on("change:_state", () => this.receive());
    // Jupyter's word that the kernel has gone or come back.
    model.on("comm_live_update", () => this.enqueue({ op: "ping" }));
    signal.addEventListener("abort", () => clearTimeout(this.timer));
  }

  /** Whether the state already reflects everything that the user has done. */
  get settled(): boolean {
    return this.pending.every(({ request }) => isBackground(request));
  }

  /** What to say of a kernel that is late: from here, a busy one and a dead one look alike. */
  lateText(remedy = "run this cell again"): string {
    // There, the first widget that is shown after a notebook is reopened gets no answers.
    if (isVsCode() && !this.state.acks[this.client])
      return "No answer from the kernel. Run this cell once more.";
    return this.hasGivenUp
      ? `No answer from the kernel. If it is only busy, it will catch up. If it is gone, ${remedy}.`
      : `Kernel busy or disconnected. If it was restarted, ${remedy}.`;
  }

  /** What the user has asked for, and Python has not yet answered. */
  get waiting(): Request[] {
    return this.pending.flatMap(({ request }) =>
      isBackground(request) ? [] : (request as Request),
    );
  }

  get guesses(): Guess[] {
    return this.pending.flatMap(({ guess }) => guess ?? []);
  }

  subscribe(listener: () => void, signal: AbortSignal): void {
    this.listeners.add(listener);
    signal.addEventListener("abort", () => this.listeners.delete(listener));
  }

  send(request: Request, guess?: Guess): void {
    this.enqueue(request, guess);
    this.notify();
  }

  /** Python hears whether any view is in sight. */
  setInSight(view: Element, inSight: boolean): void {
    if (inSight) this.viewsInSight.add(view);
    else this.viewsInSight.delete(view);
    this.enqueue({ op: "visible", on: this.viewsInSight.size > 0 });
  }

  /** A widget looks alive after its kernel has gone; only a missing answer tells. */
  probe(): void {
    if (this.needsAnswer) {
      if (this.hasGivenUp) this.write();
    } else if (Date.now() - this.heardAt > QUIET_MS) this.enqueue({ op: "ping" });
  }

  private get hasGivenUp(): boolean {
    return this.retries > RETRIES;
  }

  /** Whether silence is worth telling the user about. */
  private get needsAnswer(): boolean {
    return this.pending.some(({ request }) => request.op !== "visible");
  }

  private enqueue(request: Request | Background, guess?: Guess): void {
    if (this.isSaved) return;
    const isWatched = this.needsAnswer && !this.hasGivenUp;
    this.pending.push({ n: ++this.sent, request, guess });
    this.retries = 0;
    this.write();
    if (!isWatched) this.watch();
  }

  private write(): void {
    const requests = this.pending.map(({ n, request }) => ({ ...request, n }));
    try {
      this.model.set("_requests", { client: this.client, requests, write: ++this.writes });
      this.model.save_changes();
    } catch {
      // A closed connection throws; the watch reports it and tries again.
    }
  }

  private watch(): void {
    clearTimeout(this.timer);
    if (!this.pending.length) return;
    this.timer = setTimeout(() => {
      this.late = this.needsAnswer;
      this.retries++;
      if (!this.hasGivenUp) {
        this.write();
        this.watch();
      }
      this.notify();
    }, LATE_MS);
  }

  private receive(): void {
    const state: S = this.model.get("_state");
    if (state.serial < this.state.serial) return;
    this.state = state;
    this.heardAt = Date.now();
    const waiting = this.pending.filter(({ n }) => n > (state.acks[this.client] ?? 0));
    const isAnswered = waiting.length < this.pending.length;
    this.pending = waiting;
    if (isAnswered) this.late = false;
    // Another window with this widget has been hidden.
    if (!state.inSight && this.viewsInSight.size && !waiting.length)
      this.enqueue({ op: "visible", on: true });
    // Any word shows that the kernel lives, so it is worth asking again.
    if (isAnswered || this.hasGivenUp) {
      this.retries = 0;
      this.watch();
    }
    this.notify();
  }

  private notify(): void {
    for (const listener of this.listeners) listener();
  }
}
