/** The game as a tree: the lines that leave this position, its note, and all the notes. */
import { button, h, setEnabled, setText } from "../shared/dom";
import { iconButton } from "../shared/icons";
import { goToFork, nearestFork } from "./forks";
import { pager, question, Rows, row } from "./listing";
import { NoteBox } from "./note";
import type { Line, Lines, NoteEntry } from "./protocol";
import { Sheet } from "./sheet";
import type { Table } from "./table";
import { cardMoves, count, movesAndDraws } from "./wording";

const TITLE = "Lines and notes";
const REPEATS = { "data-repeats": "" };

const remark = (text: string) => h("p", {}, text);

export class LinesSheet {
  readonly opener = button("Lines", () => this.toggle(), { title: `${TITLE} (L)` });
  private readonly earlier = button("Previous fork", () => goToFork(this.table, -1), REPEATS);
  private readonly later = button("Next fork", () => goToFork(this.table, 1), REPEATS);
  private readonly caption = h("span", { class: "sw-caption" });
  private readonly here = new Rows("Lines from here", this.earlier);
  private readonly notes = new Rows("All notes", this.earlier);
  private readonly sheet: Sheet;
  private readonly note: NoteBox;
  /** The node of the line that the player is being asked about. */
  private deleting?: number;
  private awaitsFocus = false;

  constructor(private readonly table: Table) {
    this.sheet = new Sheet(table, "sw-lines", this.opener);
    this.note = new NoteBox(table);
    const { element } = this.sheet;
    element.setAttribute("role", "region");
    element.setAttribute("aria-label", TITLE);
    element.append(
      h(
        "div",
        { class: "sw-lines-head" },
        h("strong", {}, TITLE),
        this.earlier,
        this.later,
        h("span", { class: "sw-spacer" }),
        pager(table, "lines", () => this.sheet.isOpen || this.note.awaitsPosition),
        iconButton("close", "Close", () => this.toggle()),
      ),
      h("div", {}, this.caption, this.here.element),
      this.note.element,
      h("div", {}, h("span", { class: "sw-caption" }, "All notes"), this.notes.element),
    );
    element.addEventListener("keydown", (event) => this.onKey(event));
    table.onRender(() => this.update());
  }

  toggle(): void {
    this.deleting = undefined;
    this.sheet.toggle();
    this.awaitsFocus = this.sheet.isOpen;
    if (this.sheet.isOpen) this.earlier.focus({ preventScroll: true });
  }

  open(): void {
    if (!this.sheet.isOpen) this.toggle();
  }

  writeNote(): void {
    this.open();
    this.note.focus();
  }

  /** Arrive with the lines that leave the fork on show. */
  goToFork(way: number): void {
    if (nearestFork(this.table, way) === undefined) return;
    goToFork(this.table, way);
    this.open();
  }

  private update(): void {
    const { board, channel } = this.table;
    this.opener.hidden = !board.isStudy;
    if (!this.sheet.isOpen) return;
    this.sheet.fitWidth();
    const lastFork = board.forks.findLast((step) => step < board.step);
    setEnabled(this.earlier, lastFork !== undefined);
    setEnabled(this.later, (board.forks.at(-1) ?? 0) > board.step);
    const { here = [], notes = [], pages } = board.lines ?? {};
    // Only three rows show at a time, so the caption counts them.
    const lines = pages === 1 && here.length ? count(here.length, "line") : "Lines";
    setText(this.caption, `${lines} from move ${cardMoves(board)}`);
    const doomed = here.find(({ node }) => node === this.deleting);
    this.deleting = doomed?.node;
    const since =
      lastFork === undefined || board.forks.includes(board.step) ? 0 : board.step - lastFork;
    this.here.show([here, doomed, since, board.lines?.page], () => {
      if (doomed) return this.question(doomed);
      return board.lines ? this.lineRows(board.lines, since) : [];
    });
    this.notes.show([notes, notes.length && board.node], () =>
      notes.map((entry) => this.noteRow(entry)),
    );
    if (this.awaitsFocus && board.lines && channel.settled) {
      this.awaitsFocus = false;
      if (this.earlier.matches(":focus")) this.here.focus();
    }
  }

  /** A player who has just branched is past the fork, so the way back to it is a row too. */
  private lineRows({ here, page }: Lines, sinceFork: number): HTMLElement[] {
    const rows = here.map((line) => this.lineRow(line));
    if (sinceFork) {
      const back = () => goToFork(this.table, -1);
      rows.push(row("Other lines", `fork ${count(sinceFork, "step")} back`, false, back));
    }
    if (rows.length || page) return rows;
    return [remark("None yet. Undo and play another move: both lines are kept.")];
  }

  private lineRow({ node, moves, length, draws, home, current, main }: Line): HTMLElement {
    const detail = `${movesAndDraws(length, draws)}, ${home} home`;
    const element = row(moves, detail, current, () => this.goTo(node));
    const promote = () => this.table.channel.send({ op: "promote", node });
    if (!main) element.append(iconButton("promote", "Make this the main line", promote));
    element.append(iconButton("bin", `Delete the line ${moves}`, () => this.ask(node)));
    element.addEventListener("keydown", ({ key }) => key === "Delete" && this.ask(node));
    return element;
  }

  private noteRow({ node, move, text, onLine }: NoteEntry): HTMLElement {
    const place = `Move ${move}${onLine ? "" : ", side line"}`;
    const element = row(place, text, node === this.table.board.node, () => this.goTo(node));
    element.title = text;
    return element;
  }

  private question({ node, moves, steps, notes }: Line): HTMLElement[] {
    const loss = count(steps, "step") + (notes ? ` and ${count(notes, "note")}` : "");
    const text = `Delete ${moves}? ${loss} will be gone for good.`;
    const keep = button("Keep it", () => this.ask(undefined));
    const remove = button("Delete", () => {
      this.deleting = undefined;
      this.table.channel.send({ op: "remove", node });
    });
    return question(text, keep, remove);
  }

  private ask(node: number | undefined): void {
    this.deleting = node;
    this.update();
    this.here.focus();
  }

  private goTo(node: number): void {
    this.table.channel.send({ op: "goto", node });
  }

  private onKey(event: KeyboardEvent): void {
    if (event.key !== "Escape") return;
    event.preventDefault();
    if (this.deleting === undefined) this.toggle();
    else this.ask(undefined);
  }
}
