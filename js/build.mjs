import { build } from "esbuild";

// Every widget brings its own copy of the bundle, and a browser never frees a module. So only the
// first copy of each build is run, and the rest hand out that one's widget.
const banner = "function load(){";
const footer = `return bundle.default}
const copies = (globalThis[Symbol.for("solitaire-widget")] ??= new Map());
if (!copies.has(String(load))) copies.set(String(load), load());
export default copies.get(String(load));`;

const common = {
  outdir: "../src/solitaire_widget/static",
  bundle: true,
  minify: true,
  format: "iife",
  target: ["es2022", "chrome111", "firefox115", "safari16.4"],
  logLevel: "warning",
};

await build({
  ...common,
  entryPoints: [
    { out: "table", in: "src/table/index.ts" },
    { out: "table", in: "src/table/style/index.css" },
    { out: "tree", in: "src/tree/index.ts" },
    { out: "tree", in: "src/tree/tree.css" },
  ],
  globalName: "bundle",
  banner: { js: banner },
  footer: { js: footer },
});

await build({
  ...common,
  entryPoints: [
    { out: "replay", in: "src/replay/index.ts" },
    { out: "replay", in: "src/replay/replay.css" },
  ],
});
