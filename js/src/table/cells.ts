/** Which slot each card in a cell lies in. The rules don't care, but a player expects it to stay. */
import type { Face } from "./protocol";

export class CellSlots {
  private game = 0;
  private held: (Face | undefined)[] = [];
  /** Where each card last lay or was dropped, so that an undo brings it back there. */
  private readonly wishes = new Map<Face, number>();

  wish(face: Face, slot: number): void {
    this.wishes.set(face, slot);
  }

  seat(faces: Face[], count: number, game: number): (Face | undefined)[] {
    if (game !== this.game) this.wishes.clear();
    this.game = game;
    const waiting = [...faces];
    const slots = Array.from({ length: count }, (_, slot) => {
      const at = waiting.indexOf(this.held[slot] ?? "");
      return at < 0 ? undefined : waiting.splice(at, 1)[0];
    });
    for (const face of waiting) {
      const wished = this.wishes.get(face) ?? count;
      const slot = wished < count && !slots[wished] ? wished : slots.indexOf(undefined);
      if (slot >= 0) slots[slot] = face;
      this.wish(face, slot);
    }
    this.held = slots;
    return slots;
  }
}
