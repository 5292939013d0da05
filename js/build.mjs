import { readFile } from "node:fs/promises";
import { build } from "esbuild";

// Every widget brings its own copy of the bundle, and a browser never frees a module. So only the
// first copy of each build is run, and the rest hand out that one's widget.
const banner = "function load(){";
const footer = `return bundle.default}
const copies = (globalThis[Symbol.for("solitaire-widget")] ??= new Map());
if (!copies.has(String(load))) copies.set(String(load), load());
export default copies.get(String(load));`;

// Each widget's copy of the shared styles is for its own root alone. Otherwise the copy that
// loads last would override the other widget's finer rules.
const scopedTo = (root) => ({
  name: "scope",
  setup: ({ onLoad }) =>
    onLoad({ filter: /root\.css$/ }, async ({ path }) => ({
      contents: (await readFile(path, "utf8")).replaceAll(".sw-root", root),
      loader: "css",
    })),
});

const common = {
  outdir: "../src/solitaire_widget/static",
  bundle: true,
  minify: true,
  format: "iife",
  target: ["es2022", "chrome111", "firefox115", "safari16.4"],
  logLevel: "warning",
};

for (const [name, css, root] of [
  ["table", "style/index.css", ".sw-table"],
  ["tree", "tree.css", ".solitaire-tree"],
]) {
  await build({
    ...common,
    entryPoints: [
      { out: name, in: `src/${name}/index.ts` },
      { out: name, in: `src/${name}/${css}` },
    ],
    plugins: [scopedTo(root)],
    globalName: "bundle",
    banner: { js: banner },
    footer: { js: footer },
  });
}

await build({
  ...common,
  entryPoints: [
    { out: "replay", in: "src/replay/index.ts" },
    { out: "replay", in: "src/replay/replay.css" },
  ],
});
