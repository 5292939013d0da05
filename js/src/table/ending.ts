/** The last moves of a game: finishing it, and the win. */
import { button, h, prefersStillness, setText } from "../shared/dom";
import { suitIcon } from "./faces";
import type { Table } from "./table";

const CONFETTI = 44;
const HEADLINES = { own: "You won!", helped: "You won!", other: "All cards are home" };

function celebrate(felt: HTMLElement): void {
  for (let i = 0; i < CONFETTI; i++) {
    const suit = "CSHD".charAt(i % 4);
    const piece = h("span", { class: "sw-confetti", "data-suit": suit }, suitIcon(suit));
    const [x, y] = [(Math.random() - 0.5) * 700, 120 + Math.random() * 260];
    const at = (share: number, rise: number) =>
      `translate(${x * share}px,${-rise}px) rotate(${x * share}deg)`;
    felt.append(piece);
    const flight = piece.animate(
      [
        { transform: at(0, 0), easing: "ease-out" },
        { transform: at(0.6, y), opacity: 1, easing: "ease-in" },
        { transform: at(1, -120), opacity: 0 },
      ],
      { duration: 1300 + Math.random() * 700, fill: "both" },
    );
    flight.onfinish = () => piece.remove();
  }
}

export function useEnding(table: Table): void {
  const { felt, root, channel } = table;
  const command = (label: string, op: "new" | "finish") =>
    button(label, () => {
      root.focus({ preventScroll: true });
      channel.send({ op });
    });
  const finish = command("Finish", "finish");
  const [headline, withHints] = [h("strong"), h("span", {}, "With hints")];
  const banner = h(
    "div",
    { class: "sw-banner" },
    headline,
    withHints,
    command("Deal again", "new"),
  );
  finish.className = "sw-finish";
  finish.title = "The rest is routine: play it out";
  felt.element.append(finish, banner);

  let before = table.board;
  table.onRender(() => {
    const { board } = table;
    const justWon = board.status === "won" && before.status !== "won" && board.game === before.game;
    const win = board.win ?? "other";
    before = board;
    setText(headline, HEADLINES[win]);
    withHints.hidden = win !== "helped";
    banner.hidden = board.status !== "won";
    finish.hidden = !board.canFinish || board.playing;
    const bottom = `${felt.reserved + 10}px`;
    if (finish.style.bottom !== bottom) finish.style.bottom = bottom;
    if (justWon && win !== "other" && !prefersStillness()) celebrate(felt.element);
  });
}
