/** One view of a game: the state that its parts share, and what a player can do. */
import type { Channel } from "../shared/channel";
import { CellSlots } from "./cells";
import { Felt } from "./felt";
import type { Panel } from "./panel";
import { type Board, type Face, type Families, HIDDEN, type Request, words } from "./protocol";
import {
  emptyCell,
  foundationFor,
  type Guess,
  isTableau,
  type Scene,
  type Spot,
  sceneOf,
} from "./scene";
import type { Sheet } from "./sheet";

const SLOWNESS: Record<string, number> = { slow: 2, fast: 0.5, off: 0 };

export type TableChannel = Channel<Board, Request, Guess>;

export interface Pick {
  card: Face;
  from: string;
  /** Whether a copy of it lies higher in the pile, which a move of that name would take instead. */
  isUnderTwin?: boolean;
}

export class Table {
  readonly felt = new Felt();
  readonly cellSlots = new CellSlots();
  scene: Scene;
  /** The card in hand, whose targets are lit. */
  picked?: Pick;
  /** The card under the pointer or the cursor, whose relatives are marked. */
  pointedAt?: Face;
  /** The sheet that is open, if any. */
  sheet?: Sheet;
  /** And the panel, which lies over it. */
  panel?: Panel;
  private readonly renderers: (() => void)[] = [];

  constructor(
    readonly root: HTMLElement,
    readonly channel: TableChannel,
    readonly signal: AbortSignal,
    readonly families: Families,
  ) {
    this.scene = sceneOf(this.board, [], this.cellSlots);
    channel.subscribe(() => this.render(), signal);
  }

  get board(): Board {
    return this.channel.state;
  }

  onRender(renderer: () => void): void {
    this.renderers.push(renderer);
  }

  render(): void {
    this.scene = sceneOf(this.board, this.channel.guesses, this.cellSlots);
    const { left_handed, animation } = this.board.options;
    this.felt.mirrored = left_handed;
    this.felt.slowness = SLOWNESS[animation] ?? 1;
    this.felt.draw(this.scene, this.board);
    this.felt.mark("sw-target", this.picked ? this.targetSpots(this.picked) : []);
    for (const renderer of this.renderers) renderer();
  }

  pointAt(face: Face | undefined): void {
    this.pointedAt = face === HIDDEN ? undefined : face;
    this.render();
  }

  /** Any face-up card in a pile may be tried, so that Python can say why it won't go. */
  pickAt({ pile: number, index }: Spot): Pick | undefined {
    const pile = this.scene.piles[number];
    const card = pile?.faces[index];
    if (!pile || !card || card === HIDDEN || pile === this.scene.stock) return undefined;
    const free = isTableau(pile) || index === pile.faces.length - 1;
    const isUnderTwin = pile.faces.lastIndexOf(card) > index;
    return free ? { card, from: pile.name, isUnderTwin } : undefined;
  }

  targets({ card, from, isUnderTwin }: Pick): string[] {
    return isUnderTwin ? [] : words(this.board.targets[`${card}:${from}`]);
  }

  moveTo(pick: Pick, to: string): void {
    const refused = this.channel.settled && !this.targets(pick).includes(to);
    const move = `${pick.card}:${pick.from}-${to}`;
    if (pick.isUnderTwin) this.sendToBest(pick);
    else this.channel.send({ op: "move", move }, refused ? undefined : { ...pick, to });
  }

  sendToBest({ isUnderTwin, ...pick }: Pick): void {
    const to = this.board.best[`${pick.card}:${pick.from}`];
    if (isUnderTwin) this.channel.send({ op: "covered", card: pick.card });
    else this.channel.send({ op: "send", ...pick }, to ? { ...pick, to } : undefined);
  }

  /** A card that goes to a cell takes the one that the player chose, if it is empty. */
  aimAt({ card }: Pick, spot: Spot | undefined): void {
    const slot = this.scene.cells.findIndex((cell) => cell === this.scene.piles[spot?.pile ?? -1]);
    if (slot >= 0) this.cellSlots.wish(card, slot);
  }

  turnStock(): void {
    this.channel.send({ op: "stock" }, "stock");
  }

  targetSpots(pick: Pick): Spot[] {
    const chosen = [foundationFor(this.scene, pick.card), emptyCell(this.scene)];
    const names = this.targets(pick);
    return this.scene.piles.flatMap((pile, number) =>
      names.includes(pile.name) && (isTableau(pile) || chosen.includes(pile))
        ? [this.felt.topOf(number)]
        : [],
    );
  }
}
