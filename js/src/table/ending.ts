/** The last moves of a game: finishing it, and the win. */
import { button, h } from "../shared/dom";
import { RANKS, suitOf } from "./cards";
import { useCascade } from "./cascade";
import { faceArt } from "./faces";
import { type Board, cardsIn } from "./protocol";
import type { Table } from "./table";
import { cardMoves, duration } from "./wording";

/** A lower felt has no room for the banner's fan of cards. */
const LEAST_FOR_A_FAN = 330;
const HEADLINES = { own: "You won!", helped: "You won!", other: "All cards are home" };

function topCards(board: Board): HTMLElement {
  const [{ rules }, suits] = [board, [...new Set(cardsIn(board, "f").map(suitOf))]];
  const cards = suits.map((suit, i) => {
    const style = `rotate:${14 * (i - (suits.length - 1) / 2)}deg`;
    return h("span", { "data-suit": suit, style }, faceArt(RANKS.charAt(rules.ranks - 1) + suit));
  });
  return h("div", { class: "sw-fan" }, ...cards);
}

function figure(name: string, value: string, remark = "", isRecord = false): HTMLElement {
  const under = isRecord ? h("em", {}, "New best!") : h("small", {}, remark);
  return h("div", {}, h("small", {}, name), h("b", {}, value), under);
}

/** The win's own figures, each over the player's best. */
function results(board: Board): HTMLElement[] {
  const { win, standing, seconds } = board;
  const { bestTime, fewestMoves, isFastest, isShortest } = standing ?? {};
  const best = (value?: string | number | null) => (value ? `Best ${value}` : "");
  const figures = [figure("Moves", `${cardMoves(board)}`, best(fewestMoves), isShortest)];
  if (win !== "other") {
    const time = best(typeof bestTime === "number" ? duration(bestTime) : null);
    figures.unshift(figure("Time", duration(seconds), time, isFastest));
  }
  if (standing) {
    const streak = standing.streak > 1 ? `${standing.streak} in a row` : "";
    figures.push(figure("Won", `${standing.won} of ${standing.played}`, streak));
  }
  return [
    topCards(board),
    h("strong", {}, HEADLINES[win ?? "other"]),
    ...(win === "helped" ? [h("span", {}, "With hints")] : []),
    h("div", { class: "sw-figures" }, ...figures),
  ];
}

export function useEnding(table: Table): void {
  const { felt, root, channel } = table;
  const command = (label: string, op: "new" | "finish") =>
    button(
      label,
      () => {
        root.focus({ preventScroll: true });
        channel.send({ op });
      },
      { class: "sw-primary" },
    );
  const cascade = useCascade(table);
  const finish = command("Finish", "finish");
  const summary = h("div");
  const banner = h("div", { class: "sw-banner" }, summary, command("Next deal", "new"));
  finish.classList.add("sw-finish");
  finish.title = "The rest is routine: play it out";
  felt.element.append(finish, banner);

  let before = table.board;
  table.onRender(() => {
    const { board } = table;
    const justWon = board.status === "won" && before.status !== "won" && board.game === before.game;
    if (board.status === "won" && (board !== before || !summary.firstChild))
      summary.replaceChildren(...results(board));
    before = board;
    banner.hidden = board.status !== "won" || !!table.sheet || !!board.puzzle;
    banner.classList.toggle("sw-low", (felt.layout?.height ?? 0) < LEAST_FOR_A_FAN);
    finish.hidden = !board.canFinish || board.playing || !!board.puzzle;
    const bottom = `${felt.reserved + 10}px`;
    if (finish.style.bottom !== bottom) finish.style.bottom = bottom;
    if (justWon && board.win !== "other") cascade();
  });
}
