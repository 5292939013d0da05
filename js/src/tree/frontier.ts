/** The frontier of a traced search, as a list in the order that it is taken. */
import { button, h, setText } from "../shared/dom";
import type { Explorer } from "./explorer";
import type { Moment } from "./moment";
import { FRONTIER_LISTED } from "./paint";

export function frontierList(explorer: Explorer): HTMLElement {
  const [title, list, rest] = [h("b"), h("ol"), h("span")];
  const panel = h("div", { class: "sw-frontier" }, title, list, rest);
  panel.hidden = !explorer.drawing.trace?.order.length;
  let shown: Moment | undefined;
  explorer.onRender(() => {
    const { moment, drawing } = explorer;
    if (!moment || moment === shown || panel.hidden) return;
    shown = moment;
    // A focused button that is removed would give the keys back to the notebook.
    if (list.matches(":focus-within")) explorer.root.focus({ preventScroll: true });
    const listed = moment.frontier.slice(0, FRONTIER_LISTED);
    const isPartial = moment.frontier.length < moment.frontierSize;
    const order = drawing.trace?.byPriority ? "next first" : "in the order later taken";
    setText(title, `Frontier${isPartial ? " on show" : ""}, ${order}`);
    list.replaceChildren(
      ...listed.map((id) => {
        const entry = button(drawing.edge[id] || "root", () => explorer.select(id));
        entry.append(" ", h("span", {}, moment.score(id)));
        return h("li", {}, entry);
      }),
    );
    const more = moment.frontierSize - listed.length;
    setText(
      rest,
      more > 0 ? `and ${more.toLocaleString("en")} more` : listed.length ? "" : "Empty.",
    );
  });
  return panel;
}
