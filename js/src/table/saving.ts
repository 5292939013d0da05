/** Saving the game as a web page, which Python writes. */
import { download } from "../shared/dom";
import type { Table } from "./table";

export function webPageSaver(table: Table): () => void {
  const { channel } = table;
  let awaiting = false;
  table.onRender(() => {
    if (!awaiting || channel.waiting.some(({ op }) => op === "webPage")) return;
    awaiting = false;
    const { webPage, rules, deal } = table.board;
    if (!webPage) return; // refused, and the message line says why
    const name = [rules.variant || "solitaire", deal].filter(Boolean).join("-");
    download(new Blob([webPage], { type: "text/html" }), `${name}.html`);
    channel.send({ op: "webPage", wanted: false });
  });
  return () => {
    channel.send({ op: "webPage", wanted: true });
    awaiting = true;
  };
}
