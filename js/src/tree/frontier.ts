/** The frontier of a traced search, as a list in the order that it is taken. */
import { button, h, setText } from "../shared/dom";
import type { Explorer } from "./explorer";
import type { Moment } from "./moment";
import { FRONTIER_LISTED } from "./paint";

export function frontierList(explorer: Explorer): HTMLElement {
  let listed: number[] = [];
  const rows = Array.from({ length: FRONTIER_LISTED }, (_, place) => {
    const [move, score] = [h("span"), h("span")];
    const entry = button("", () => explorer.select(listed[place]));
    entry.append(move, " ", score);
    return { item: h("li", { hidden: "" }, entry), move, score };
  });
  const [title, list, rest] = [h("b"), h("ol", {}, ...rows.map(({ item }) => item)), h("span")];
  const panel = h("div", { class: "sw-frontier" }, title, list, rest);
  panel.hidden = true;
  let shown: Moment | undefined;
  explorer.onRender(() => {
    const { moment, drawing } = explorer;
    panel.hidden = explorer.isAsking || !drawing.trace?.order.length;
    if (!moment || moment === shown || panel.hidden) return;
    shown = moment;
    // A focused button that is hidden would give the keys back to the notebook.
    if (list.matches(":focus-within")) explorer.root.focus({ preventScroll: true });
    listed = moment.frontier.slice(0, FRONTIER_LISTED);
    const isPartial = moment.frontier.length < moment.frontierSize;
    const order = drawing.trace?.byPriority ? "next first" : "in the order later taken";
    setText(title, `Frontier${isPartial ? " on show" : ""}, ${order}`);
    rows.forEach(({ item, move, score }, place) => {
      const id = listed[place];
      item.hidden = id === undefined;
      if (id === undefined) return;
      setText(move, drawing.name[id] || drawing.edge[id] || "root");
      setText(score, moment.score(id));
    });
    const more = moment.frontierSize - listed.length;
    setText(
      rest,
      more > 0 ? `and ${more.toLocaleString("en")} more` : listed.length ? "" : "Empty.",
    );
  });
  return panel;
}
