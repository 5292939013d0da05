/** Playing without a pointer: a cursor on the cards, and a key for each command. */
import { clamp } from "../shared/dom";
import { commandIn, isControl, isForHost, isOnBar, isTextBox } from "../shared/keys";
import { spokenName } from "./cards";
import { HIDDEN } from "./protocol";
import { faceAt, isTableau, type Spot } from "./scene";
import { describeSpot } from "./speech";
import type { Table } from "./table";

export const KEY_HELP = [
  ["← →, 1 to 0, W", "Choose a pile, or the waste"],
  ["↑ ↓", "Choose a card in it"],
  ["Enter", "Send the card to its best place"],
  ["Space", "Pick up; then ← → choose a place and Space drops"],
  ["D", "Draw or redeal"],
  ["S", "Seen cards"],
  ["H", "Hint; press again to play it"],
  ["A", "Best moves; ↑ ↓ choose, Enter plays one"],
  ["F", "Finish a routine win"],
  ["Z, Y", "Undo, redo (with or without Ctrl)"],
  ["P", "Play or pause the timeline"],
  ["L", "Lines and notes; ↑ ↓ choose, Enter goes there, Delete deletes a line"],
  ["N", "Write a note here"],
  ["[, ]", "Previous fork, next fork"],
  ["Esc", "Put the card back, or close what is open; then leave the table"],
];

class Cursor {
  private pile = 0;
  /** Counted from the top, so that the cursor follows a pile as it grows and shrinks. */
  private depth = 0;
  private visible = false;

  constructor(
    private readonly table: Table,
    private readonly say: (text: string) => void,
  ) {
    table.onRender(() => table.felt.mark("sw-cursor", this.visible ? [this.spot] : []));
  }

  private get spot(): Spot {
    const pile = Math.min(this.pile, this.table.scene.piles.length - 1);
    const top = this.table.felt.topOf(pile).index;
    return { pile, index: Math.max(top - this.depth, Math.min(top, 0)) };
  }

  hide(): void {
    if (!this.visible) return;
    this.visible = false;
    this.table.picked = this.table.felt.spread = undefined;
    this.table.pointAt(undefined);
  }

  goTo(pile: number, depth = 0): void {
    const { table } = this;
    const target = table.scene.piles[pile];
    if (!target) return;
    Object.assign(this, { pile, depth, visible: true });
    table.felt.spread = isTableau(target) ? this.spot : undefined;
    table.pointAt(target === table.scene.stock ? undefined : faceAt(table.scene, this.spot));
    this.say(describeSpot(table.scene, this.spot));
  }

  goToNamed(name: string): void {
    // Enter must now play this card, not press a button that had the focus.
    this.table.root.focus({ preventScroll: true });
    this.goTo(this.table.scene.piles.findIndex((pile) => pile.name === name));
  }

  /** With a card in hand, only the places that take it are stops. */
  sideways(step: number): void {
    const { scene, picked } = this.table;
    const filled = scene.foundations.filter(({ faces }) => faces.length);
    const order = [scene.stock, scene.waste, ...scene.tableau, ...filled];
    const stops = picked
      ? this.table.targetSpots(picked).map(({ pile }) => pile)
      : order.map((pile) => scene.piles.indexOf(pile));
    const at = stops.indexOf(this.pile);
    this.goTo(stops[at < 0 ? 0 : (at + step + stops.length) % stops.length] ?? this.pile);
  }

  along(step: number): void {
    const pile = this.table.scene.piles[this.pile];
    if (!pile || !isTableau(pile) || this.table.picked) return;
    const stops = pile.faces.toReversed().flatMap((face, depth) => (face === HIDDEN ? [] : depth));
    const next = clamp(stops.indexOf(this.depth) + step, 0, stops.length - 1);
    this.goTo(this.pile, stops[next] ?? 0);
  }

  act(pickUp: boolean): void {
    const { table, spot } = this;
    const pile = table.scene.piles[spot.pile];
    const [inHand, here] = [table.picked, table.pickAt(spot)];
    this.visible = true;
    table.picked = table.pointedAt = table.felt.spread = undefined;
    if (!inHand && here && pickUp && (table.targets(here).length || !table.channel.settled)) {
      table.picked = here;
      table.render();
      this.say(`Picked up the ${spokenName(here.card)}.`);
      return;
    }
    this.depth = 0;
    if (pile === table.scene.stock) table.turnStock();
    else if (inHand && pile && pile.name !== inHand.from) table.moveTo(inHand, pile.name);
    else if (!inHand && here) table.sendToBest(here);
    else table.render();
  }

  putBack(): boolean {
    if (!this.table.picked) return false;
    this.table.picked = undefined;
    this.table.render();
    this.say("Put back.");
    return true;
  }
}

export function useKeyboard(
  table: Table,
  say: (text: string) => void,
  letters: Record<string, () => void>,
): void {
  const { root, channel } = table;
  const cursor = new Cursor(table, say);
  const undo = () => channel.send({ op: "undo" });
  const redo = () => channel.send({ op: "redo" });
  const cursorKeys: Record<string, () => void> = {
    arrowleft: () => cursor.sideways(-1),
    arrowright: () => cursor.sideways(1),
    arrowup: () => cursor.along(1),
    arrowdown: () => cursor.along(-1),
    enter: () => cursor.act(false),
    " ": () => cursor.act(true),
  };
  const commands: Record<string, () => void> = {
    d: () => table.turnStock(),
    w: () => cursor.goToNamed("w"),
    f: () => channel.send({ op: "finish" }),
    h: () => channel.send({ op: table.board.offer && channel.settled ? "accept" : "hint" }),
    y: redo,
    ...letters,
  };
  for (let n = 1; n <= 10; n++) commands[n % 10] = () => cursor.goToNamed(`t${n}`);

  const commandFor = (event: KeyboardEvent): (() => void) | undefined => {
    const target = event.target as Element;
    if (isTextBox(target) || target.closest(".sw-panel")) return undefined;
    if (event.defaultPrevented || isForHost(event)) return undefined;
    // Many keyboards need Alt or AltGr for a bracket.
    if (event.altKey) return /^[[\]]$/.test(event.key) ? commands[event.key] : undefined;
    const z = event.shiftKey ? redo : undo;
    if (event.ctrlKey || event.metaKey) return commandIn({ z, y: redo }, event);
    return commandIn({ ...commands, z, ...(isControl(target) ? {} : cursorKeys) }, event);
  };

  root.addEventListener("keydown", (event) => {
    const command = commandFor(event);
    const isOnPicker = isOnBar(event.target) && event.target instanceof HTMLSelectElement;
    // A stray letter would choose the variant that begins with it.
    const isStray = isOnPicker && /^\S$/.test(event.key) && !event.ctrlKey && !event.metaKey;
    if (command || isStray) event.preventDefault();
    if (command && isOnBar(event.target)) root.focus({ preventScroll: true });
    command?.();
  });

  const closeSomething = (target: Node): boolean => {
    const { panel, sheet } = table;
    if (cursor.putBack()) return true;
    // With the focus inside it, a sheet may have a question to close first.
    const open = panel ?? (sheet?.element.contains(target) ? undefined : sheet);
    open?.toggle();
    return !!open;
  };
  // Before the root's own Escape, which leaves the table.
  root.addEventListener(
    "keydown",
    (event) => {
      if (event.key !== "Escape" || event.isComposing) return;
      if (!closeSomething(event.target as Node)) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    },
    { capture: true },
  );
  root.addEventListener("pointerdown", () => cursor.hide(), { capture: true });
  root.addEventListener("blur", () => cursor.hide());
}
