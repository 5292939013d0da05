/** A finger can't aim at a sliver, so its first touch on a tight pile lays the pile out wide. */
import { SLIP } from "../shared/dom";
import { isTight } from "./layout";
import { faceAt, type Spot } from "./scene";
import type { Table } from "./table";

const LONGEST_DOUBLE_TAP_MS = 500;

const isDoubleTap = (first: PointerEvent, second: PointerEvent): boolean =>
  second.timeStamp - first.timeStamp < LONGEST_DOUBLE_TAP_MS &&
  Math.hypot(second.x - first.x, second.y - first.y) < SLIP;

export function useUnfolding(table: Table): void {
  const { felt, root } = table;
  let cards = "";
  const cardsOf = (pile: number) => `${table.board.game} ${table.scene.piles[pile]?.faces}`;
  let first: { event: PointerEvent; index: number } | undefined;
  const unfold = (spot: Spot | undefined): void => {
    const pile = spot?.pile;
    felt.unfolded = pile;
    felt.spread = undefined;
    felt.element.classList.toggle("sw-dimmed", !!spot); // with :has(), each move restyles every card
    cards = pile === undefined ? "" : cardsOf(pile);
    table.pointAt(spot && faceAt(table.scene, spot));
  };

  felt.element.addEventListener(
    "pointerdown",
    (event) => {
      const spot = felt.spotOf(event);
      if (felt.unfolded !== undefined) {
        const isOnIt = spot?.pile === felt.unfolded;
        // The second half of a double tap was aimed before the cards moved.
        const isEcho = first && isDoubleTap(first.event, event);
        if (isEcho ? !isOnIt || spot?.index !== first?.index : !isOnIt) felt.ignored = event;
        if (!isOnIt && !isEcho) unfold(undefined);
      } else if (
        event.pointerType === "touch" &&
        spot &&
        felt.layout &&
        isTight(felt.layout, spot)
      ) {
        felt.ignored = event;
        first = { event, index: spot.index };
        unfold(spot);
      }
    },
    { capture: true },
  );
  const onKey = (event: KeyboardEvent) => {
    if (felt.unfolded === undefined) return;
    unfold(undefined);
    if (event.key !== "Escape") return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  root.addEventListener("keydown", onKey, { capture: true });
  table.onRender(() => {
    const pile = felt.unfolded;
    if (pile !== undefined && (table.picked || cardsOf(pile) !== cards)) unfold(undefined);
  });
}
