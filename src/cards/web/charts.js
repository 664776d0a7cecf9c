// Charts, drawn to the width that they are given. Each has its figures as a table too.

import { h } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { el, tagged } from "./dom.js";
import { amount } from "./format.js";
import { folded } from "./parts.js";

/**
 * @typedef {object} Chart
 * @property {string} title
 * @property {string} unit
 * @property {string} [hue]
 * @property {number} [height]
 * @property {boolean} [isColumns] Columns from zero, rather than a line
 * @property {Point[]} points In order
 * @property {string[]} columns The table's titles
 *
 * @typedef {object} Point
 * @property {number} x
 * @property {string} label
 * @property {number} [value] Absent for a gap
 * @property {number} [dot] Drawn under the line
 * @property {number} [goal] The target that held here
 * @property {boolean} [isFaint]
 * @property {string[]} cells
 */

const MARGIN = { left: 42, right: 8, top: 22, bottom: 22 };
const LETTER_WIDTH = 7;

/**
 * Round values that span the range.
 * @param {number} low
 * @param {number} high
 */
function ticksFor(low, high) {
  const rough = (high - low || Math.abs(high) / 20 || 1) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((size) => size * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.max(2, Math.ceil(high / step) - first + 1) }, (_, at) => (first + at) * step);
}

/**
 * @param {Chart} chart
 * @param {number} width
 */
function plotted({ title, unit, hue, points, isColumns, height = 190 }, width) {
  const values = [isColumns ? 0 : undefined, ...points.flatMap((point) => [point.value, point.dot, point.goal])].filter(
    (value) => value !== undefined,
  );
  const ticks = ticksFor(Math.min(...values), Math.max(...values));
  const [right, bottom, inset] = [width - MARGIN.right, height - MARGIN.bottom, isColumns ? 0.5 : 0];
  const [firstX, lastX] = [points[0].x - inset, points[points.length - 1].x + inset];
  /** @param {number} x */
  const across = (x) => MARGIN.left + (right - MARGIN.left) * (lastX > firstX ? (x - firstX) / (lastX - firstX) : 0.5);
  /** @param {number} value */
  const up = (value) => bottom - ((bottom - MARGIN.top) * (value - ticks[0])) / (ticks[ticks.length - 1] - ticks[0]);
  /**
   * @param {string} kind
   * @param {number} value
   */
  const rule = (kind, value) => tagged(`line.${kind}`, { x1: MARGIN.left, x2: right, y1: up(value), y2: up(value) });

  let labelled = -Infinity;
  const labels = points.map((point) => {
    const x = Math.min(across(point.x), width - (LETTER_WIDTH * point.label.length) / 2);
    if (x - labelled < LETTER_WIDTH * (point.label.length + 4)) return null;
    labelled = x;
    return tagged("text", { x, y: height - 4, "text-anchor": "middle" }, point.label);
  });
  const thickness = Math.min(44, (0.72 * (right - MARGIN.left)) / points.length);
  const marks = points.map(({ x, value, dot, isFaint, cells }) => {
    const tip = tagged("title", {}, cells.join(" · "));
    if (!isColumns) return dot !== undefined && tagged("circle.dot", { cx: across(x), cy: up(dot), r: 2.5 }, tip);
    if (value === undefined) return null;
    const top = Math.min(up(value), bottom - 2);
    return tagged(
      `rect.column.${isFaint ? "faint" : ""}`,
      { x: across(x) - thickness / 2, y: top, width: thickness, height: bottom - top, rx: Math.min(3, thickness / 3) },
      tip,
    );
  });
  const goals = points.flatMap(({ x, goal }, at) => {
    if (goal === undefined) return [];
    return `${points[at - 1]?.goal === undefined ? "M" : "L"}${across(x - 0.5)},${up(goal)}H${across(x + 0.5)}`;
  });
  const line = points.flatMap(({ x, value }) => (value === undefined ? [] : `${across(x)},${up(value)}`));
  return tagged(
    "svg",
    { width, height, role: "img", "aria-label": `${title}, in ${unit}`, style: { "--hue": hue } },
    tagged("text", { x: MARGIN.left - 8, y: 8, "text-anchor": "end" }, unit),
    ticks.map((tick) => [
      rule("grid", tick),
      tagged("text", { x: MARGIN.left - 8, y: up(tick) + 4, "text-anchor": "end" }, amount(tick)),
    ]),
    labels,
    marks,
    !isColumns && tagged("polyline.path", { points: line.join(" ") }),
    goals.length > 0 && [
      tagged("path.goal", { d: goals.join("") }),
      tagged("line.goal", { x1: right - 20, x2: right, y1: 4, y2: 4 }),
      tagged("text", { x: right - 26, y: 8, "text-anchor": "end" }, "Target"),
    ],
  );
}

/** @param {{ data: Chart }} props */
function Plot({ data }) {
  const frame = useRef(/** @type {HTMLElement | null} */ (null));
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ target }]) => setWidth(target.clientWidth));
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);
  return tagged("div", { ref: frame, style: { height: `${data.height ?? 190}px` } }, width > 0 && plotted(data, width));
}

/** @param {Chart} data */
export function chart(data) {
  const header = el(
    "tr",
    data.columns.map((title) => tagged("th", { scope: "col" }, title)),
  );
  const rows = data.points.map(({ cells }) =>
    el(
      "tr",
      cells.map((cell) => el("td", cell)),
    ),
  );
  return el(
    ".stack",
    h(Plot, { data }),
    folded(
      `table of ${data.isColumns ? "periods" : data.title}`,
      "Show as a table",
      el("table", el("thead", header), el("tbody", rows)),
    ),
  );
}
