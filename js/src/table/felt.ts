/** The playing surface: keeps one element per card, and moves them to match each scene. */
import { h, prefersStillness, setAttribute } from "../shared/dom";
import { visibleHeight } from "../shared/viewport";
import { rankOf } from "./cards";
import { areaOf, type Layout, layOut, spotAt } from "./layout";
import { matchCards } from "./matching";
import { type Cards, HIDDEN } from "./protocol";
import { stranded } from "./runs";
import { isTableau, rowsLeft, type Scene, type Spot } from "./scene";
import { feltHeight, type Point } from "./sizes";
import { Slot } from "./slots";
import { Sprite } from "./sprite";

const FLIGHT_MS = 190;
const LONGEST_CHAIN_MS = 1500;
const CHAIN_GAP_MS = 90;
/** Between the cards of a row or of a whole suit. */
const QUICK_GAP_MS = 45;
/** A small felt grows rather than let a sheet cover more of it than this. */
const SHEET_SHARE = 0.46;
/** Left of the window, so that the table is easily scrolled into view. */
const SLACK = 12;

export class Felt {
  readonly element = h("div", { class: "sw-felt" });
  sprites: Sprite[][] = [];
  slots: Slot[] = [];
  layout?: Layout;
  /** The card around which a compressed pile opens out. */
  spread?: Spot;
  /** The pile that is laid out wide for a finger. */
  unfolded?: number;
  /** A press that has already been dealt with, and so is on no card. */
  ignored?: Event;
  /** Whether the table has been given a height, of which the felt takes what the bars leave. */
  stretches = false;
  /** The height of a sheet over the bottom of the felt. */
  reserved = 0;
  mirrored = false;
  /** How long flights take, as a multiple of the usual; 0 for none. */
  slowness = 1;
  private readonly piles = h("div", { "aria-hidden": "true" });
  private readonly marked = new Map<string, Element[]>();
  private shown?: Cards;
  private width = 0;
  private height = 0;
  private flights = 0;

  constructor() {
    this.element.append(this.piles);
  }

  get isAnimated(): boolean {
    return this.slowness > 0 && !prefersStillness();
  }

  /** Returns whether the size has changed. */
  measure(): boolean {
    const { element } = this;
    const [root, width] = [element.parentElement, element.clientWidth];
    if (!root || !width) return false;
    const bars = root.offsetHeight - element.offsetHeight;
    const stretches = this.stretches || "full" in root.dataset;
    const own = stretches ? 0 : feltHeight(width, visibleHeight(root) - bars - SLACK);
    element.style.height = `${Math.max(own, Math.floor(this.reserved / SHEET_SHARE))}px`;
    const height = element.clientHeight;
    if (width === this.width && height === this.height) return false;
    this.width = width;
    this.height = height;
    return true;
  }

  draw(scene: Scene, board: Cards): void {
    if (!this.width) return;
    const { width, height, reserved, spread, unfolded, mirrored, slowness } = this;
    const { draw: fan, rules } = board;
    const layout = layOut(scene, {
      width,
      height,
      reserved,
      spread,
      unfolded,
      mirrored,
      fan,
      labelled: rules.fans || rules.passes !== null,
      decks: rules.decks,
      fans: rules.fans,
      doublesUp: rules.wholeSuits,
    });
    const newGame = board.game !== this.shown?.game;
    const resized = layout.width !== this.layout?.width || layout.height !== this.layout.height;
    const oneStepOn = !newGame && board.step === (this.shown?.step ?? 0) + 1;
    if (newGame) this.clear(scene);
    const { card } = layout;
    const { style, classList } = this.element;
    if (card.width !== this.layout?.card.width) {
      style.setProperty("--card-width", `${card.width}px`);
      style.setProperty("--card-height", `${card.height}px`);
      style.setProperty("--index", `${card.index / card.width}`);
    }
    classList.toggle("sw-small-cards", card.index > card.width);
    classList.toggle("sw-at-sides", layout.atSides);
    classList.toggle("sw-no-waste", !scene.waste);
    classList.toggle("sw-mirrored", mirrored);
    this.layout = layout;
    this.shown = board;

    const faces = scene.piles.map((pile) =>
      pile === scene.stock ? pile.faces.map(() => HIDDEN) : pile.faces,
    );
    this.sprites = matchCards(this.sprites, faces, () => new Sprite(layout.deck));
    const animates = !resized && this.isAnimated;
    const delays = oneStepOn
      ? this.chainDelays(scene, rules.wholeSuits)
      : new Map<Sprite, number>();
    scene.piles.forEach((pile, number) => {
      const slot = this.slots[number];
      const origin = layout.slots[number];
      if (!slot || !origin) return;
      slot.update(pile, origin, board, rowsLeft(scene));
      slot.element.classList.toggle("sw-unfolded", number === unfolded);
      const scale = `${origin.width / card.width},${origin.height / card.height}`;
      this.sprites[number]?.forEach((sprite, index) => {
        const to = layout.cards[number]?.[index];
        if (!to) return;
        const seen = !sprite.buried || !to.buried || delays.has(sprite);
        const delay = newGame ? index * 25 : (delays.get(sprite) ?? 0);
        if (!delays.has(sprite)) sprite.depth = index;
        sprite.setFace(faces[number]?.[index] ?? HIDDEN);
        setAttribute(sprite.element, "data-in", pile.name);
        const flight = { delay: delay * slowness, duration: FLIGHT_MS * slowness, scale };
        this.track(sprite.place(slot.element, origin, to, seen && animates ? flight : undefined));
        if (seen) sprite.show(true, !newGame && animates);
        else if (!this.flights || newGame || pile === scene.stock) sprite.show(false);
      });
    });
    for (const { name, fan } of board.piles)
      if (fan === "apart") this.centreLabel(name, scene, layout);
    const dimmed = scene.piles.flatMap((one, pile) =>
      stranded(isTableau(one) ? one.faces : [], rules.carries).map((index) => ({ pile, index })),
    );
    this.mark("sw-stranded", dimmed);
    this.restack();
    if (!this.flights) this.hideBuried();
  }

  /** By where cards are headed, so that one in flight never takes a click meant for another. */
  spotOf(event: MouseEvent): Spot | undefined {
    if (event === this.ignored) return undefined;
    const onPiles = event.target === this.element || this.piles.contains(event.target as Node);
    return onPiles && this.layout ? spotAt(this.layout, this.pointOf(event)) : undefined;
  }

  pointOf({ clientX, clientY }: MouseEvent): Point {
    const box = this.element.getBoundingClientRect();
    const scale = this.width / box.width;
    return { x: (clientX - box.left) * scale, y: (clientY - box.top) * scale };
  }

  topOf(pile: number): Spot {
    return { pile, index: (this.sprites[pile]?.length ?? 0) - 1 };
  }

  /** Give a class to these spots and take it from all others. */
  mark(className: string, spots: Spot[]): void {
    const elements = spots.flatMap(
      ({ pile, index }) => (this.sprites[pile]?.[index] ?? this.slots[pile])?.element ?? [],
    );
    for (const old of this.marked.get(className) ?? []) {
      if (!elements.includes(old as HTMLElement)) old.classList.remove(className);
    }
    for (const element of elements) element.classList.toggle(className, true);
    this.marked.set(className, elements);
  }

  private clear(scene: Scene): void {
    this.sprites = [];
    this.slots = scene.piles.map((pile) => new Slot(pile, scene));
    this.piles.replaceChildren(...this.slots.map(({ element }) => element));
  }

  private centreLabel(name: string, scene: Scene, layout: Layout): void {
    const first = scene.piles.findIndex((pile) => pile.name === name);
    const [all, { x = 0, width = 0 } = {}] = [areaOf(name, scene, layout), layout.slots[first]];
    this.slots[first]?.shiftLabel(Math.round(all.x + all.width / 2 - x - width / 2));
  }

  /** A row is dealt from the left. Cards that go home in one step leave in turn, lowest first. */
  private chainDelays(scene: Scene, wholeSuits: boolean): Map<Sprite, number> {
    const homing = scene.piles.flatMap(({ name, faces }, pile) =>
      (name === "f" ? (this.sprites[pile] ?? []) : [])
        .map((sprite, index) => ({ sprite, rank: rankOf(faces[index] ?? "") }))
        .filter(({ sprite }) => sprite.element.dataset.in !== "f"),
    );
    homing.sort((a, b) => a.rank - b.rank);
    const gap = Math.min(
      wholeSuits ? QUICK_GAP_MS : CHAIN_GAP_MS,
      LONGEST_CHAIN_MS / homing.length,
    );
    const dealt = scene.piles
      .flatMap((pile, number) => (isTableau(pile) ? (this.sprites[number] ?? []) : []))
      .filter(({ element }) => element.dataset.in === "stock");
    // Each waits on top of those that leave after it.
    for (const [i, sprite] of dealt.entries()) sprite.depth = dealt.length - i;
    return new Map([
      ...dealt.map((sprite, i) => [sprite, i * QUICK_GAP_MS] as const),
      ...homing.map(({ sprite }, i) => [sprite, i * gap] as const),
    ]);
  }

  /** Elements paint in order, and after a jump a card may be in its old pile at a new depth. */
  private restack(): void {
    for (const pile of this.sprites) {
      pile.forEach(({ element }, index) => {
        const beneath = pile[index - 1]?.element;
        if (beneath && beneath.nextElementSibling !== element) beneath.after(element);
      });
    }
  }

  private track(flight: Animation | undefined): void {
    if (!flight) return;
    this.flights++;
    const landed = () => {
      if (--this.flights === 0) this.hideBuried();
    };
    flight.finished.then(landed, landed);
  }

  private hideBuried(): void {
    for (const sprite of this.sprites.flat()) if (sprite.buried) sprite.show(false);
  }
}
