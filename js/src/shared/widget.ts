import type { AnyModel, AnyWidget } from "@anywidget/types";
import { Channel, type State } from "./channel";
import { watchSight } from "./viewport";

/** A factory, so that each widget has a channel of its own, shared by its views. */
export function defineWidget<S extends State, Request extends { op: string }, Guess>(
  createView: (
    channel: Channel<S, Request, Guess>,
    signal: AbortSignal,
    model: AnyModel,
  ) => HTMLElement,
): AnyWidget {
  return () => {
    let channel: Channel<S, Request, Guess>;
    return {
      // Older anywidgets pass no signal, but every one calls the function that is returned.
      initialize({ model }) {
        const life = new AbortController();
        channel = new Channel(model, life.signal);
        // Jupyter holds on to a closed model, which has no more use for its copy of the bundle.
        model.on("destroy", () => {
          for (const name of ["_esm", "_css"]) model.set(name, "");
        });
        return () => life.abort();
      },
      render({ model, el }) {
        const life = new AbortController();
        const { signal } = life;
        const root = createView(channel, signal, model);
        el.classList.add("sw-host");
        el.append(root);
        signal.addEventListener("abort", () => root.remove());
        for (const type of ["pointerenter", "focusin"])
          root.addEventListener(type, () => channel.probe());
        watchSight(root, (inSight) => channel.setInSight(root, inSight), signal);
        channel.probe();
        return () => life.abort();
      },
    };
  };
}
