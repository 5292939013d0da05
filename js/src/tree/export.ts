import { download, svg } from "../shared/dom";
import { LIGHT } from "./glyphs";
import { slideLegend } from "./legend";
import { bounds, type Picture, paint } from "./paint";

const LEAST_WIDTH = 360;

/** Download the whole tree as it now stands, with its labels and legend, on white. */
export function exportSvg(picture: Picture): void {
  const view = bounds(picture.layout);
  const width = Math.max(view.right - view.left, LEAST_WIDTH);
  const legend = slideLegend(picture.drawing, LIGHT, width);
  legend.element.setAttribute("transform", `translate(${view.left} ${view.bottom})`);
  const height = view.bottom - view.top + legend.height;
  const viewBox = `${view.left} ${view.top} ${width} ${height}`;
  const attributes = { viewBox, width, height, "font-family": "Arial, Helvetica, sans-serif" };
  const tree = paint({ ...picture, selected: -1 }, view, LIGHT);
  const paper = svg("rect", { x: view.left, y: view.top, width, height, fill: LIGHT.paper });
  const image = svg("svg", attributes, paper, ...tree, legend.element);
  const file = new Blob([new XMLSerializer().serializeToString(image)], { type: "image/svg+xml" });
  download(file, "game-tree.svg");
}
