/** The outlines that piles lie on, and their labels. */
import { h, setAttribute, setText } from "../shared/dom";
import { crownIcon, suitIcon } from "./faces";
import { type Cards, cardsIn } from "./protocol";
import type { Pile, Scene } from "./scene";
import type { Rect } from "./sizes";
import { count as counted } from "./wording";

export class Slot {
  readonly element: HTMLElement;
  private readonly label = h("span", { class: "sw-label" });
  private readonly count = h("span", { class: "sw-count" });
  private placed = "";

  constructor(pile: Pile, scene: Scene) {
    this.element = h("div", { class: "sw-slot", "data-pile": pile.name }, this.label);
    if (pile.suit) {
      const marker = h(
        "span",
        { class: "sw-marker", "data-suit": pile.suit },
        crownIcon(),
        suitIcon(pile.suit),
      );
      this.element.append(suitIcon(pile.suit), marker);
    }
    if (pile.kind === "stock") this.element.append(this.count);
    if (pile !== scene.piles.find(({ name }) => name === pile.name)) return;
    this.label.append(pile.label ?? pile.name);
    // Its name in moves shows only beside a list of moves.
    if (pile.label && pile.label.toLowerCase() !== pile.name)
      this.label.append(h("small", {}, ` (${pile.name})`));
  }

  shiftLabel(pixels: number): void {
    const shift = `${pixels}px`;
    if (this.label.style.translate !== shift) this.label.style.translate = shift;
  }

  update(pile: Pile, { x, y, width, height }: Rect, board: Cards, rows: number): void {
    const count = pile.faces.length;
    const filled = pile.suit ? `--filled:${count / board.rules.ranks}` : "";
    const placed = `left:${x}px;top:${y}px;--width:${width}px;--height:${height}px;${filled}`;
    if (placed !== this.placed) this.element.style.cssText = placed;
    this.placed = placed;
    if (pile.kind === "stock") {
      setText(this.count, rows ? counted(rows, "row") : `${count || ""}`);
      const canRedeal =
        board.canRedeal ||
        (cardsIn(board, "stock").length > 0 && board.pass !== board.rules.passes);
      setAttribute(this.element, "data-empty", count ? null : canRedeal ? "redeal" : "spent");
    } else if (pile.suit) {
      this.element.classList.toggle("sw-tile", board.rules.decks > 1);
      this.element.classList.toggle("sw-finished", count === board.rules.ranks);
    }
  }
}
