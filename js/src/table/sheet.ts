import { h } from "../shared/dom";
import { iconButton } from "../shared/icons";
import type { Table } from "./table";

/** A strip across the foot of the felt. The piles close up above it, so it hides no card. */
export class Sheet {
  readonly element: HTMLElement;
  private width?: number;

  constructor(
    private readonly table: Table,
    className: string,
    private readonly opener?: HTMLElement,
  ) {
    this.element = h("div", { class: `sw-sheet ${className}` });
    this.element.hidden = true;
    opener?.setAttribute("aria-expanded", "false");
    table.felt.element.append(this.element);
  }

  get isOpen(): boolean {
    return !this.element.hidden;
  }

  /** There is room for one sheet, so any other closes. */
  toggle(): void {
    const { table } = this;
    const before = table.sheet;
    table.root.focus({ preventScroll: true });
    table.sheet = before === this ? undefined : this;
    before?.show(false);
    table.sheet?.show(true);
    this.reserve(table.sheet?.element.offsetHeight ?? 0);
  }

  /** To be called when the sheet's height may have changed. */
  makeRoom(): void {
    const height = this.element.offsetHeight;
    if (height !== this.table.felt.reserved) this.reserve(height);
  }

  /** For a sheet whose height depends on the table's width alone. */
  fitWidth(): void {
    const width = this.table.felt.layout?.width;
    if (width === this.width) return;
    this.width = width;
    this.makeRoom();
  }

  private reserve(height: number): void {
    this.table.felt.reserved = height;
    this.table.felt.measure();
    this.table.render();
  }

  private show(open: boolean): void {
    this.element.hidden = !open;
    this.opener?.setAttribute("aria-expanded", `${open}`);
  }
}

/** Names a sheet, and lets a button and Escape close it. */
export function sheetHead(sheet: Sheet, title: string, ...parts: HTMLElement[]): HTMLElement {
  const { element } = sheet;
  element.setAttribute("role", "region");
  element.setAttribute("aria-label", title);
  element.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    event.preventDefault();
    sheet.toggle();
  });
  const close = iconButton("close", "Close", () => sheet.toggle());
  return h("div", { class: "sw-sheet-head" }, h("strong", {}, title), ...parts, close);
}
