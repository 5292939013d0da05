/** Copying and pasting a game record. */
import { button, h, textArea } from "../shared/dom";
import { Panel } from "./panel";
import type { Request } from "./protocol";
import type { Table } from "./table";

// Jupyter drops the connection on a message of 10 MB.
const LONGEST_PASTE = 2_000_000;

export class RecordPanel {
  private readonly panel: Panel;
  private readonly text = textArea({ "aria-label": "Game record", spellcheck: "false" });
  private readonly note = h("p", { role: "status" });
  private readonly load = button("Load", () => this.send());
  private awaiting?: Request["op"];

  constructor(private readonly table: Table) {
    this.panel = new Panel(table, "Game record", () => this.stopWaiting());
    this.panel.body.append(this.text, h("div", { class: "sw-panel-head" }, this.note, this.load));
    table.onRender(() => this.receive());
  }

  /** Of the game with this id in My games, or else of the one on the table. */
  copy(game?: string): void {
    this.open("", false);
    this.ask(game === undefined ? { op: "record", wanted: true } : { op: "copyGame", game });
  }

  paste(): void {
    this.open("Paste a saved game, a position, or another program's board of this variant.", true);
  }

  private open(note: string, loadable: boolean): void {
    if (!this.panel.isOpen) this.panel.toggle();
    this.text.value = "";
    this.text.readOnly = this.load.hidden = !loadable;
    this.note.textContent = note;
    this.text.focus({ preventScroll: true });
  }

  private send(): void {
    if (this.text.value.length > LONGEST_PASTE) {
      this.note.textContent = "That is too long to paste: use Game.load(path) in a cell.";
      return;
    }
    this.ask({ op: "load", text: this.text.value });
  }

  private ask(request: Request): void {
    const { board, channel } = this.table;
    this.awaiting = undefined;
    // An answer left by another view must not pass for this one's.
    if (board.record) channel.send({ op: "record", wanted: false });
    channel.send(request);
    this.awaiting = request.op;
  }

  private stopWaiting(): void {
    if (!this.awaiting) return;
    this.awaiting = undefined;
    this.table.channel.send({ op: "record", wanted: false });
  }

  private receive(): void {
    const { board, channel } = this.table;
    const { record } = board;
    if (!this.awaiting || channel.waiting.some(({ op }) => op === this.awaiting)) return;
    if (record) {
      this.stopWaiting();
      if (record.error) this.note.textContent = record.error;
      else this.offer(record.text);
    } else if (this.awaiting === "load") {
      this.awaiting = undefined;
      this.panel.close();
    }
  }

  private async offer(record: string): Promise<void> {
    this.text.value = record;
    this.text.select();
    try {
      await navigator.clipboard.writeText(record);
      this.note.textContent = "Copied to the clipboard.";
    } catch {
      this.note.textContent = "Press Ctrl+C (⌘C on a Mac) to copy.";
    }
  }
}
