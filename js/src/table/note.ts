/** The box in which a position's note is written. */
import { h, setText, textArea } from "../shared/dom";
import type { Table } from "./table";
import { cardMoves } from "./wording";

const LONGEST_NOTE = 10_000;
/** A note shorter than this is whole in `board.note`. */
const SURELY_WHOLE = 250;
const SAVE_AFTER_MS = 500;

/** While it has the focus, the box stays with one position, wherever the game goes. */
export class NoteBox {
  private readonly label = h("span", { class: "sw-caption" });
  private readonly text = textArea({ maxlength: LONGEST_NOTE, placeholder: "Write a note" });
  readonly element = h("label", { class: "sw-note-box" }, this.label, this.text);
  /** Unset until Python has said which position this is, and what its note was. */
  private about?: { node: number; move: number };
  private typing = false;
  private isUnsaved = false;

  constructor(private readonly table: Table) {
    const { text } = this;
    text.addEventListener("focus", () => {
      if (!this.isUnsaved && !this.isCurrent) {
        this.about = undefined;
        text.value = "";
        text.readOnly = false;
      }
      this.typing = true;
      this.update();
    });
    text.addEventListener("input", () => {
      if (!this.isUnsaved) setTimeout(() => this.save(), SAVE_AFTER_MS);
      this.isUnsaved = true;
      this.describe();
    });
    text.addEventListener("blur", () => {
      this.typing = false;
      this.save();
      this.update();
    });
    // Such a key may save or close the notebook.
    text.addEventListener("keydown", (event) => (event.ctrlKey || event.metaKey) && this.save());
    for (const type of ["beforeunload", "pagehide"])
      addEventListener(type, () => this.save(), { signal: table.signal });
    table.signal.addEventListener("abort", () => this.save());
    table.onRender(() => this.update());
  }

  get awaitsPosition(): boolean {
    return this.isUnsaved && !this.about;
  }

  focus(): void {
    this.text.focus({ preventScroll: true });
  }

  /** Whether the box is about the position that the player's requests so far lead to. */
  private get isCurrent(): boolean {
    const { board, channel } = this.table;
    const stays = channel.waiting.every(({ op }) => op === "note" || op === "lines");
    return stays && this.about?.node === board.node;
  }

  private save(): void {
    if (!this.isUnsaved || !this.about) return;
    this.isUnsaved = false;
    this.table.channel.send({ op: "note", node: this.about.node, text: this.text.value });
  }

  private update(): void {
    const { board, channel } = this.table;
    const { text } = this;
    if (this.about && (this.typing || this.isUnsaved)) return;
    const note = board.lines?.note ?? (board.note.length < SURELY_WHOLE ? board.note : undefined);
    if (!channel.settled) return;
    if (note === undefined) {
      this.about = undefined;
      return;
    }
    // What was typed before Python answered goes after the note that was there.
    const early = this.isUnsaved ? text.value : "";
    const whole = note && early ? `${note}\n${early}` : note + early;
    if (text.value !== whole) text.value = whole;
    text.readOnly = board.lines?.editable === false;
    this.about = { node: board.node, move: cardMoves(board) };
    this.describe();
    if (text.readOnly) this.isUnsaved = false;
    this.save();
  }

  private describe(): void {
    const { about, text } = this;
    const full = text.value.length >= LONGEST_NOTE ? ": no room for more" : "";
    const limit = text.readOnly ? ": too long to edit here" : full;
    setText(this.label, about ? `Note at move ${about.move}${limit}` : "Note");
  }
}
