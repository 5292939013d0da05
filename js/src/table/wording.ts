/** Counts, times and games, put the same way wherever they show. */
import type { Board, GameEntry } from "./protocol";

export const count = (n: number, noun: string): string =>
  `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

/** Only a proof is shown as 0% or 100%. */
export function percent(share: number): string {
  const whole = Math.round(100 * share);
  return share > 0 && whole < 1 ? "<1%" : share < 1 && whole > 99 ? ">99%" : `${whole}%`;
}

export const percentRange = (low: number, high: number): string =>
  `(${Math.floor(100 * low)}–${Math.ceil(100 * high)})`;

export const cardMoves = ({ moves, draws }: Board): number => moves - draws;

export const movesAndDraws = (moves: number, draws: number): string =>
  count(moves, "move") + (draws ? `, ${count(draws, "draw")}` : "");

export function duration(seconds: number): string {
  const minutes = Math.floor(seconds / 60);
  const sixtieths = (n: number) => `:${`${Math.floor(n % 60)}`.padStart(2, "0")}`;
  const start = minutes < 60 ? minutes : Math.floor(minutes / 60) + sixtieths(minutes);
  return start + sixtieths(seconds);
}

export const gameName = ({ title, deal }: GameEntry): string =>
  deal ? `${title} #${deal}` : title;

export const progress = ({ moves, won, home, cards }: GameEntry): string =>
  `${count(moves, "move")}, ${won ? "won" : `${home}/${cards} home`}`;

export function capitalised(text: string): string {
  return text.replace(/^[a-z]+(?![\w:])/, (word) => word.charAt(0).toUpperCase() + word.slice(1));
}

/** By the player's calendar, which may not be the kernel's. */
export function today(): string {
  const now = new Date();
  const parts = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  return parts.map((part) => `${part}`.padStart(2, "0")).join("-");
}
