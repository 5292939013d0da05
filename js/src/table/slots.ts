/** The outlines that piles lie on, and their labels. */
import { h, setAttribute, setText } from "../shared/dom";
import { suitIcon } from "./faces";
import type { Point } from "./layout";
import type { Cards } from "./protocol";
import type { Pile, Scene } from "./scene";

export class Slot {
  readonly element: HTMLElement;
  private readonly label = h("span", { class: "sw-label" });
  private at?: Point;

  constructor(pile: Pile) {
    this.element = h("div", { class: "sw-slot", "data-pile": pile.name }, this.label);
    if (pile.suit) {
      const marker = h("span", { class: "sw-marker" }, suitIcon(pile.suit), "✓");
      this.element.append(suitIcon(pile.suit), marker);
    }
  }

  shiftLabel(pixels: number): void {
    const shift = `${pixels}px`;
    if (this.label.style.translate !== shift) this.label.style.translate = shift;
  }

  update(pile: Pile, at: Point, scene: Scene, board: Cards): void {
    if (at.x !== this.at?.x || at.y !== this.at.y) {
      Object.assign(this.element.style, { left: `${at.x}px`, top: `${at.y}px` });
    }
    this.at = at;
    const count = pile.faces.length;
    if (pile === scene.stock) {
      setText(this.label, `stock ${count}`);
      const canRedeal =
        board.canRedeal || (board.stock !== "" && board.pass !== board.rules.passes);
      setAttribute(this.element, "data-empty", count ? null : canRedeal ? "redeal" : "spent");
    } else if (pile.suit) {
      setText(this.label, pile === scene.foundations[0] ? "f" : "");
      this.element.classList.toggle("sw-finished", count === board.rules.ranks);
    } else {
      setText(this.label, pile.name);
    }
  }
}
