/** Counts, times and games, put the same way wherever they show. */
import type { Board, GameEntry } from "./protocol";

export const count = (n: number, noun: string): string =>
  `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

export const percent = (share: number): number => Math.round(100 * share);

export const cardMoves = ({ moves, draws }: Board): number => moves - draws;

export const movesAndDraws = (moves: number, draws: number): string =>
  count(moves, "move") + (draws ? `, ${count(draws, "draw")}` : "");

export const duration = (seconds: number): string =>
  `${Math.floor(seconds / 60)}:${`${Math.floor(seconds % 60)}`.padStart(2, "0")}`;

export const gameName = ({ title, deal }: GameEntry): string =>
  deal ? `${title} #${deal}` : title;

export const progress = ({ moves, won, home, cards }: GameEntry): string =>
  `${count(moves, "move")}, ${won ? "won" : `${home}/${cards} home`}`;

export function capitalised(text: string): string {
  return text.replace(/^[a-z]+(?![\w:])/, (word) => word.charAt(0).toUpperCase() + word.slice(1));
}
