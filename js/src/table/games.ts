/** The games of the library and of this table, to open, copy or delete. */
import { button, h, setText } from "../shared/dom";
import { iconButton } from "../shared/icons";
import { pager, question, Rows, row } from "./listing";
import { Panel } from "./panel";
import type { GameEntry } from "./protocol";
import type { RecordPanel } from "./record";
import type { Table } from "./table";
import { gameName, progress } from "./wording";

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export class GamesPanel {
  private readonly panel: Panel;
  private readonly rows: Rows;
  private readonly remark = h("p", { class: "sw-caption" });
  /** The id of the game that the player is being asked about. */
  private deleting?: string;

  constructor(
    private readonly table: Table,
    private readonly record: RecordPanel,
  ) {
    this.panel = new Panel(table, "My games", () => table.render());
    this.rows = new Rows("Games", this.panel.element);
    this.panel.element.classList.add("sw-games");
    const pages = pager(table, "games", () => this.panel.isOpen);
    this.panel.body.append(this.rows.element, pages, this.remark);
    table.onRender(() => this.update());
  }

  open(): void {
    this.deleting = undefined;
    this.panel.toggle();
    this.table.render();
  }

  private update(): void {
    const { games, hasLibrary } = this.table.board;
    const entries = games?.entries ?? [];
    const doomed = entries.find(({ id }) => id === this.deleting);
    this.rows.show([entries, doomed], () =>
      doomed ? this.question(doomed) : entries.map((entry) => this.gameRow(entry)),
    );
    if (entries.length && this.panel.element.matches(":focus")) this.rows.focus();
    const remarks = [
      !games && "Looking…",
      games && !entries.length && "No games yet.",
      !hasLibrary && "This table keeps nothing: these are its own games only.",
    ];
    setText(this.remark, remarks.filter(Boolean).join(" "));
  }

  private gameRow(entry: GameEntry): HTMLElement {
    const { id, playedAt, current } = entry;
    const name = gameName(entry);
    const date = playedAt === null ? "not kept" : DATE.format(playedAt * 1000);
    const element = row(name, `${progress(entry)} · ${date}`, current, () => {
      this.table.channel.send({ op: "open", game: id });
      this.panel.close();
    });
    const copy = () => {
      this.panel.close();
      this.record.copy(id);
    };
    element.append(
      iconButton("copy", `Copy the record of ${name}`, copy),
      iconButton("bin", `Delete ${name}`, () => this.ask(id)),
    );
    element.addEventListener("keydown", ({ key }) => key === "Delete" && this.ask(id));
    return element;
  }

  private question(entry: GameEntry): HTMLElement[] {
    const text = `Delete ${gameName(entry)} (${progress(entry)})? It will be gone for good.`;
    const keep = button("Keep it", () => this.ask(undefined));
    const remove = button("Delete", () => {
      this.deleting = undefined;
      this.table.channel.send({ op: "deleteGame", game: entry.id });
    });
    return question(text, keep, remove);
  }

  private ask(id: string | undefined): void {
    this.deleting = id;
    this.update();
    this.rows.focus();
  }
}
