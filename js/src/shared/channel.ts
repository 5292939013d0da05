import type { AnyModel } from "@anywidget/types";

export interface Notice {
  text: string;
  kind: "info" | "refused" | "error";
}

export interface State {
  acks: Record<string, number>;
  notice: Notice | null;
  serial: number;
}

interface Pending<Request, Guess> {
  n: number;
  request: Request | { op: "ping" };
  guess?: Guess;
}

const LATE_MS = 2500;
const QUIET_MS = 4000;
export const LATE_TEXT = "Kernel busy or disconnected. If it was restarted, run this cell again.";

/**
 * The page's half of _widgets/channel.py, shared by all views of one widget. Each write carries
 * every unacknowledged request, so a write that is overwritten or dropped loses nothing.
 */
export class Channel<S extends State, Request extends { op: string }, Guess = never> {
  state: S;
  late = false;
  private pending: Pending<Request, Guess>[] = [];
  private readonly client = Math.random().toString(36).slice(2);
  private readonly listeners = new Set<() => void>();
  private sent = 0;
  private writes = 0;
  private heardAt = 0;
  private timer?: number;

  constructor(
    private readonly model: AnyModel,
    signal: AbortSignal,
  ) {
    this.state = model.get("_state");
    model.on("change:_state", () => this.receive());
    // Jupyter's word that the kernel has gone or come back.
    model.on("comm_live_update", () => this.enqueue({ op: "ping" }));
    signal.addEventListener("abort", () => clearTimeout(this.timer));
  }

  /** Whether the state already reflects everything that the user has done. */
  get settled(): boolean {
    return this.pending.every(({ request }) => request.op === "ping");
  }

  /** What the user has asked for, and Python has not yet answered. */
  get waiting(): Request[] {
    return this.pending.flatMap(({ request }) =>
      request.op === "ping" ? [] : (request as Request),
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

  /** A widget looks alive after its kernel has gone; only a missing answer tells. */
  probe(): void {
    if (!this.pending.length && Date.now() - this.heardAt > QUIET_MS) this.enqueue({ op: "ping" });
  }

  private enqueue(request: Request | { op: "ping" }, guess?: Guess): void {
    this.pending.push({ n: ++this.sent, request, guess });
    this.write();
    if (this.pending.length === 1) this.watch();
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
      this.late = true;
      this.write();
      this.watch();
      this.notify();
    }, LATE_MS);
  }

  private receive(): void {
    const state: S = this.model.get("_state");
    if (state.serial < this.state.serial) return;
    this.state = state;
    this.heardAt = Date.now();
    const waiting = this.pending.filter(({ n }) => n > (state.acks[this.client] ?? 0));
    if (waiting.length < this.pending.length) {
      this.pending = waiting;
      this.late = false;
      this.watch();
    }
    this.notify();
  }

  private notify(): void {
    for (const listener of this.listeners) listener();
  }
}
