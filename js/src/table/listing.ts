/** Long lists, which Python sends a page at a time, and only while they are on show. */
import { button, clamp, h, setEnabled, setText } from "../shared/dom";
import type { Table } from "./table";

/** Asks for `board[list]` when it comes to be wanted, and says when it no longer is. */
export function keepComing(
  table: Table,
  list: "lines" | "games" | "statistics" | "analysis",
  isWanted: () => boolean,
  ask: (wanted: boolean) => void,
): void {
  // A page that was reloaded finds Python still sending what the old one had open.
  let [wanted, had] = [!!table.board[list], false];
  table.onRender(() => {
    const has = !!table.board[list];
    // Another view of this table may have closed the list.
    const lost = wanted && had && !has;
    had = has;
    if (!lost && wanted === isWanted()) return;
    wanted = isWanted();
    ask(wanted);
  });
}

/** Keeps `board[op]` coming for as long as it is wanted, and returns the buttons that page it. */
export function pager(table: Table, op: "lines" | "games", isWanted: () => boolean): HTMLElement {
  const ask = (page: number) => table.channel.send({ op, page });
  const turn = (by: number) => () => {
    const { page = 0, pages = 0 } = table.board[op] ?? {};
    if (page + by >= 0 && page + by < pages) ask(page + by);
  };
  const back = button("‹", turn(-1), { "aria-label": "Previous page", "data-repeats": "" });
  const forward = button("›", turn(1), { "aria-label": "Next page", "data-repeats": "" });
  const place = h("span");
  const element = h("span", { class: "sw-pager" }, back, place, forward);
  keepComing(table, op, isWanted, (wanted) => ask(wanted ? 0 : -1));
  table.onRender(() => {
    const { page = 0, pages = 0 } = table.board[op] ?? {};
    element.hidden = pages < 2;
    setText(place, `${page + 1}/${pages}`);
    setEnabled(back, page > 0);
    setEnabled(forward, page + 1 < pages);
  });
  return element;
}

/** Rows of buttons, built again only when their content changes. ↑ and ↓ move between them. */
export class Rows {
  readonly element: HTMLElement;
  private shown = "";

  /** `refuge` takes the focus when no row is left: lost, it would send keys to the notebook. */
  constructor(
    label: string,
    private readonly refuge: HTMLElement,
  ) {
    this.element = h("div", { class: "sw-rows", role: "group", "aria-label": label });
    this.element.addEventListener("keydown", (event) => {
      const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (!step) return;
      event.preventDefault();
      const rows = [...this.element.children];
      const from = rows.findIndex((row) => row.matches(":focus-within"));
      rows[from + step]?.querySelector("button")?.focus();
    });
  }

  show(content: unknown, build: () => HTMLElement[]): void {
    const key = JSON.stringify(content);
    if (key === this.shown) return;
    this.shown = key;
    const hadFocus = this.element.matches(":focus-within");
    this.element.replaceChildren(...build());
    if (hadFocus) this.focus();
  }

  focus(): void {
    const { element } = this;
    const target =
      element.querySelector<HTMLElement>("[aria-current=true]") ?? element.querySelector("button");
    (target ?? this.refuge).focus({ preventScroll: true });
    if (!target) return;
    // The list scrolls to it; the notebook must not.
    const top = target.offsetTop - element.offsetTop;
    const lowest = top + target.offsetHeight - element.clientHeight;
    element.scrollTop = clamp(element.scrollTop, lowest, top);
  }
}

/** A row that leads somewhere: its name, then a quieter detail. */
export function row(name: string, detail: string, current: boolean, go: () => void): HTMLElement {
  const element = button("", go, { class: "sw-row", "aria-current": `${current}` });
  element.append(h("b", {}, name), " ", h("span", {}, detail));
  return h("div", {}, element);
}

/** Takes the place of the rows before something is lost. The safe answer comes first. */
export function question(text: string, keep: HTMLElement, go: HTMLElement): HTMLElement[] {
  return [h("p", { role: "alert" }, text), h("div", { class: "sw-answers" }, keep, go)];
}
