import { h } from "../shared/dom";
import { FullScreen } from "../shared/fullscreen";
import { createRoot } from "../shared/host";
import { defineWidget } from "../shared/widget";
import { AnalysisSheet } from "./analysis";
import { Cursor } from "./cursor";
import { useEnding } from "./ending";
import { useFinder } from "./find";
import { useKeyboard } from "./keyboard";
import { LinesSheet } from "./lines";
import { useMarks } from "./marks";
import { ignoreDoubleClicks, usePointer } from "./pointer";
import { inGames, puzzleButtons } from "./puzzle";
import { ReviewSheet } from "./review";
import { SeenCards } from "./seen";
import { useSize } from "./size";
import { useSpeech } from "./speech";
import { counts, messageLine, passLabel, warnings } from "./status";
import { Table, type TableChannel } from "./table";
import { timeline, togglePlayback } from "./timeline";
import { toolbar } from "./toolbar";
import { useUnfolding } from "./unfold";

export default defineWidget((channel: TableChannel, signal, model) => {
  const root = createRoot(
    "solitaire-table sw-table", // the public name, and a short one for our own CSS
    "Solitaire table. Arrows choose a card, Enter plays it, D draws, Escape leaves.",
    signal,
  );
  const table = new Table(root, channel, signal, model.get("_variants"));
  const cursor = new Cursor(table, useSpeech(table));
  const seen = new SeenCards(table, cursor);
  const lines = new LinesSheet(table);
  const analysis = new AnalysisSheet(table);
  const review = new ReviewSheet(table);
  table.felt.element.append(passLabel(table));
  const fullScreen = new FullScreen(root, signal);
  const bar = toolbar(table, { lines, analysis, review }, fullScreen.button);
  root.prepend(
    bar,
    table.felt.element,
    messageLine(table, () => fullScreen.toggle()),
    ...warnings(table),
    h(
      "div",
      { class: "sw-bar sw-footer" },
      seen.opener,
      inGames(lines.opener),
      counts(table),
      timeline(table),
      puzzleButtons(table),
    ),
  );
  root.inert = channel.isSaved;
  root.toggleAttribute("data-saved", channel.isSaved);
  usePointer(table);
  ignoreDoubleClicks(root);
  useFinder(table);
  useUnfolding(table);
  useMarks(table, () => analysis.arrow);
  useEnding(table);
  useKeyboard(table, cursor, {
    a: () => analysis.toggle(),
    s: () => seen.toggle(),
    p: () => togglePlayback(table),
    l: () => lines.toggle(),
    n: () => lines.writeNote(),
    "[": () => lines.goToFork(-1),
    "]": () => lines.goToFork(1),
  });
  useSize(table);
  table.render();
  return root;
});
