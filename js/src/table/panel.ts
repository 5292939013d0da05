import { h } from "../shared/dom";
import { iconButton } from "../shared/icons";
import type { Table } from "./table";

/** A sheet over the table, which a button opens and Escape or a click elsewhere closes. */
export class Panel {
  readonly body = h("div", { class: "sw-panel-body" });
  readonly element: HTMLElement;
  private readonly heading = h("strong");
  private opener?: HTMLElement;

  constructor(
    private readonly table: Table,
    label: string,
    private readonly onClose?: () => void,
  ) {
    const close = iconButton("close", "Close", () => this.close());
    const head = h("div", { class: "sw-panel-head" }, this.heading, close);
    this.element = h("div", { class: "sw-panel", role: "dialog", tabindex: -1 }, head, this.body);
    this.element.hidden = true;
    this.setTitle(label);
    const dismiss = (event: Event) => {
      const path = event.composedPath();
      if (!this.isOpen || path.some((one) => one === this.element || one === this.opener)) return;
      table.felt.ignored = event;
      this.close();
    };
    table.root.addEventListener("pointerdown", dismiss, { capture: true });
    table.root.append(this.element);
  }

  get isOpen(): boolean {
    return !this.element.hidden;
  }

  setTitle(title: string): void {
    this.heading.textContent = title;
    this.element.setAttribute("aria-label", title);
  }

  toggle(opener?: HTMLElement): void {
    if (this.isOpen) {
      this.close();
      return;
    }
    this.table.panel?.close();
    this.table.panel = this;
    this.opener = opener;
    opener?.setAttribute("aria-expanded", "true");
    this.element.hidden = false;
    this.element.focus({ preventScroll: true });
  }

  close(): void {
    if (!this.isOpen) return;
    this.table.root.focus({ preventScroll: true });
    this.opener?.setAttribute("aria-expanded", "false");
    this.element.hidden = true;
    this.table.panel = undefined;
    this.onClose?.();
  }
}
