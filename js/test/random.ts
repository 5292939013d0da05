import { test } from "node:test";

/** Seeded, so that a failure comes back. */
export class Random {
  constructor(private state: number) {}

  /** Both ends included. */
  between(low: number, high: number): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return low + Math.floor((this.state / 2 ** 32) * (high - low + 1));
  }

  pick<T>(items: readonly T[]): T {
    return items[this.between(0, items.length - 1)] as T;
  }

  list<T>(low: number, high: number, make: (index: number) => T): T[] {
    return Array.from({ length: this.between(low, high) }, (_, index) => make(index));
  }
}

/** A test that must hold in each of many random cases. */
export function property(name: string, check: (random: Random) => void): void {
  test(name, () => {
    const random = new Random(1);
    for (let run = 0; run < 300; run++) check(random);
  });
}

export function at<T>(items: readonly T[], index: number): T {
  const item = items[index];
  if (item === undefined) throw new Error(`no item ${index} among ${items.length}`);
  return item;
}
