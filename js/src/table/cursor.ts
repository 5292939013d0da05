/** The keyboard's place among the cards. */
import { clamp } from "../shared/dom";
import { spokenName } from "./cards";
import { HIDDEN } from "./protocol";
import { faceAt, isTableau, type Spot } from "./scene";
import { describeSpot } from "./speech";
import type { Table } from "./table";

export class Cursor {
  /** Negative until a key has chosen one. */
  private pile = -1;
  /** Counted from the top, so that the cursor follows a pile as it grows and shrinks. */
  private depth = 0;
  private visible = false;
  /** Where the card in hand lies, if a key picked it up. */
  private lifted?: Spot;

  constructor(
    private readonly table: Table,
    private readonly say: (text: string) => void,
  ) {
    table.onRender(() => {
      if (!table.picked) this.lifted = undefined;
      table.felt.mark("sw-cursor", this.visible ? [this.spot] : []);
      table.felt.mark("sw-lifted", this.liftedRun);
    });
  }

  private get liftedRun(): Spot[] {
    const { pile = -1, index = 0 } = this.lifted ?? {};
    const faces = this.table.scene.piles[pile]?.faces ?? [];
    return faces.slice(index).map((_, i) => ({ pile, index: index + i }));
  }

  private get spot(): Spot {
    const { piles, tableau, stock } = this.table.scene;
    const first = stock ? 0 : piles.length - tableau.length;
    const pile = this.pile < 0 ? first : Math.min(this.pile, piles.length - 1);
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
    const { scene, picked } = this.table;
    const alike = scene.piles.flatMap((pile, number) => (pile.name === name ? number : []));
    // Among cells: the next that holds a card or, with a card in hand, the next that doesn't.
    const useful = alike.filter((number) => !scene.piles[number]?.faces.length === !!picked);
    this.goTo(useful.find((number) => number > this.pile) ?? useful[0] ?? alike[0] ?? -1);
  }

  /** With a card in hand, the stops are the places that take it, and its own. */
  sideways(step: number): void {
    const { scene, picked } = this.table;
    const filled = scene.foundations.filter(({ faces }) => faces.length);
    const talon = [scene.stock ?? [], scene.waste ?? []].flat();
    const [near, { tableau }] = [[...talon, ...scene.cells], scene];
    // Mirrored, the tableau keeps its order and all else changes sides.
    const order = this.table.felt.mirrored
      ? [...filled.reverse(), ...tableau, ...near.reverse()]
      : [...near, ...tableau, ...filled];
    const stops = picked
      ? [this.lifted ?? [], this.table.targetSpots(picked)].flat().map(({ pile }) => pile)
      : order.map((pile) => scene.piles.indexOf(pile));
    const at = stops.indexOf(this.pile < 0 && scene.stock ? 0 : this.pile);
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
    // A key must not play a card that the player can't see to be chosen.
    if (!this.visible) {
      this.goTo(this.spot.pile);
      return;
    }
    const { table, spot } = this;
    const pile = table.scene.piles[spot.pile];
    const [inHand, here] = [table.picked, table.pickAt(spot)];
    table.picked = table.pointedAt = table.felt.spread = undefined;
    if (!inHand && here && pickUp && (table.targets(here).length || !table.channel.settled)) {
      table.picked = here;
      this.lifted = spot;
      table.render();
      this.say(`Picked up the ${spokenName(here.card)}.`);
      return;
    }
    this.depth = 0;
    if (inHand) table.aimAt(inHand, spot);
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
