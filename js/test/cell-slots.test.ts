import assert from "node:assert/strict";
import { test } from "node:test";
import { CellSlots } from "../src/table/cells";

test("a card keeps its slot, and comes back to it after an undo", () => {
  const slots = new CellSlots();
  slots.seat(["2S"], 3, 1);
  assert.deepEqual(slots.seat(["7H", "2S"], 3, 1), ["2S", "7H", undefined]);
  assert.deepEqual(slots.seat(["7H"], 3, 1), [undefined, "7H", undefined]);
  assert.deepEqual(slots.seat([], 3, 1), [undefined, undefined, undefined]);
  assert.deepEqual(slots.seat(["7H"], 3, 1), [undefined, "7H", undefined]);
});

test("a card takes the slot that it was dropped on, unless that is full", () => {
  const slots = new CellSlots();
  slots.seat([], 3, 1);
  slots.wish("2S", 2);
  slots.seat(["2S"], 3, 1);
  assert.deepEqual(slots.seat(["2S", "2S"], 3, 1), ["2S", undefined, "2S"]);
});
