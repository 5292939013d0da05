/** A finger can't aim at a sliver, so its first touch on a tight pile lays the pile out wide. */
import { isTight } from "./layout";
import type { Table } from "./table";

export function useUnfolding(table: Table): void {
  const { felt, root } = table;
  let cards = "";
  const cardsOf = (pile: number) => `${table.board.game} ${table.scene.piles[pile]?.faces}`;
  const unfold = (pile: number | undefined): void => {
    felt.unfolded = pile;
    felt.spread = undefined;
    cards = pile === undefined ? "" : cardsOf(pile);
    table.render();
  };

  felt.element.addEventListener(
    "pointerdown",
    (event) => {
      const spot = felt.spotOf(event);
      if (felt.unfolded !== undefined) {
        if (spot?.pile === felt.unfolded) return;
        felt.ignored = event;
        unfold(undefined);
      } else if (
        event.pointerType === "touch" &&
        spot &&
        felt.layout &&
        isTight(felt.layout, spot)
      ) {
        felt.ignored = event;
        unfold(spot.pile);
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
