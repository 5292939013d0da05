import { h } from "../shared/dom";
import { FullScreen } from "../shared/fullscreen";
import { createRoot } from "../shared/host";
import { defineWidget } from "../shared/widget";
import { Asker } from "./ask";
import { Explorer, type TreeChannel } from "./explorer";
import { useInput } from "./input";
import { boardPanel, messageLine, toolbar } from "./panels";
import { Player } from "./player";
import { useSize } from "./size";

export default defineWidget((channel: TreeChannel, signal, model) => {
  const root = createRoot(
    "solitaire-tree",
    "Game tree. Arrows choose a node, Enter expands it.",
    signal,
  );
  const explorer = new Explorer(root, channel, model.get("_drawing"), signal);
  const asker = new Asker(explorer);
  const player = new Player(explorer, asker);
  root.toggleAttribute("data-linked", explorer.drawing.linked);
  root.append(
    toolbar(explorer, new FullScreen(root, signal).button),
    h("div", { class: "sw-stage" }, explorer.canvas, boardPanel(explorer)),
    asker.element,
    player.element,
    messageLine(explorer),
  );
  useInput(explorer, player);
  model.on("change:_drawing", () => explorer.setDrawing(model.get("_drawing")));
  root.addEventListener("sw-theme", () => explorer.redraw());
  useSize(explorer);
  return root;
});
