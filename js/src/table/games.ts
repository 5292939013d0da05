/** Every game of this table, to go back to. */
import { count, pager, Rows, row } from "./listing";
import { Panel } from "./panel";
import type { GameEntry } from "./protocol";
import type { Table } from "./table";

/** Returns what opens the panel. */
export function gamesPanel(table: Table): () => void {
  const panel = new Panel(table, "Games at this table", () => table.render());
  const rows = new Rows("Games", panel.element);
  const gameRow = ({ id, title, deal, moves, home, cards, won, current }: GameEntry) =>
    row(
      deal ? `${title} #${deal}` : title,
      `${count(moves, "move")}, ${won ? "won" : `${home}/${cards} home`}`,
      current,
      () => {
        table.channel.send({ op: "open", game: id });
        panel.close();
      },
    );
  panel.body.append(
    rows.element,
    pager(table, "games", () => panel.isOpen),
  );
  table.onRender(() => {
    const entries = table.board.games?.entries ?? [];
    rows.show(entries, () => entries.map(gameRow));
    if (entries.length && panel.element.matches(":focus")) rows.focus();
  });
  return () => {
    panel.toggle();
    table.render();
  };
}
