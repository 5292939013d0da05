import { h, setAttribute } from "../shared/dom";
import { suitOf } from "./cards";
import type { Placed } from "./columns";
import { faceArt } from "./faces";
import { type Face, HIDDEN } from "./protocol";
import type { Point } from "./sizes";

export interface Flight {
  /** Both in milliseconds. */
  delay: number;
  duration: number;
  /** The CSS scale at its end, since a card shrinks into a tile. */
  scale: string;
}

const EASING = "cubic-bezier(.2,.7,.3,1)";
const IN_THE_AIR = 100;

/** One card's element. It lives inside its pile's slot, but thinks in table coordinates. */
export class Sprite {
  readonly element = h("div", { class: "sw-card" });
  face: Face = HIDDEN;
  /** Its index in its pile when last placed. */
  depth = 0;
  buried = true;
  held = false;
  private painted: Face = HIDDEN;
  private squeeze = 1;
  private origin: Point = { x: 0, y: 0 };
  private flight?: { from: Point; animation: Animation };

  constructor(public at: Point) {}

  setFace(face: Face): void {
    this.face = face;
    setAttribute(this.element, "data-card", face === HIDDEN ? null : face);
  }

  /** Buried cards are hidden, and drawn only when they next show. */
  show(visible: boolean, animate = false): void {
    if (this.element.hidden === visible) this.element.hidden = !visible;
    if (!visible || this.painted === this.face) return;
    const turnsUp = this.painted === HIDDEN;
    this.painted = this.face;
    setAttribute(this.element, "data-suit", suitOf(this.face) || null);
    this.element.replaceChildren(...(this.face === HIDDEN ? [] : [faceArt(this.face)]));
    if (turnsUp && animate) {
      this.element.firstElementChild?.animate({ transform: ["scaleX(.1)", "none"] }, 130);
    }
  }

  /** Go to a place in a slot: with no flight, at once. */
  place(slot: HTMLElement, origin: Point, to: Placed, flight?: Flight): Animation | undefined {
    const changesPile = this.element.parentElement !== slot;
    const from = this.shownAt();
    const moved = to.x !== this.at.x || to.y !== this.at.y;
    if (changesPile) slot.append(this.element);
    if (this.squeeze !== to.squeeze) this.element.style.setProperty("--squeeze", `${to.squeeze}`);
    this.squeeze = to.squeeze;
    this.buried = to.buried;
    const shifted = origin.x !== this.origin.x || origin.y !== this.origin.y;
    this.origin = origin;
    if (this.held || !(moved || shifted || changesPile)) return;
    const raised = changesPile || this.element.style.zIndex !== "";
    this.jumpTo(to);
    return flight && moved ? this.fly(from, flight, raised) : undefined;
  }

  /** Follow the pointer. */
  carry(to: Point): void {
    this.jumpTo(to);
    this.element.style.zIndex = `${4 * IN_THE_AIR + this.depth}`;
  }

  shownAt(): Point {
    if (!this.flight) return this.at;
    const { from, animation } = this.flight;
    const progress = animation.effect?.getComputedTiming().progress ?? 1;
    return {
      x: from.x + (this.at.x - from.x) * progress,
      y: from.y + (this.at.y - from.y) * progress,
    };
  }

  private transform({ x, y }: Point): string {
    return `translate(${x - this.origin.x}px,${y - this.origin.y}px)`;
  }

  private jumpTo({ x, y }: Point): void {
    this.flight?.animation.cancel();
    this.flight = undefined;
    this.at = { x, y };
    this.element.style.transform = this.transform(this.at);
    this.element.style.zIndex = "";
    this.element.classList.toggle("sw-flying", false);
  }

  private fly(from: Point, { delay, duration, scale }: Flight, raised: boolean): Animation {
    const end = `${this.transform(this.at)} scale(${raised ? scale : 1})`;
    const animation = this.element.animate(
      { transform: [`${this.transform(from)} scale(1)`, end] },
      { duration, delay, easing: EASING, fill: "backwards" },
    );
    if (raised) this.element.style.zIndex = `${IN_THE_AIR + this.depth}`;
    this.element.classList.toggle("sw-flying", raised);
    this.flight = { from, animation };
    animation.onfinish = () => {
      if (this.flight?.animation === animation) this.jumpTo(this.at);
    };
    return animation;
  }
}
