// The pieces that cards share. Numbers are drawn to scale here, never worked out.

import { el, tagged } from "./dom.js";
import { amount, spaced, titled, whole } from "./format.js";
import { messageOf } from "./replies.js";

/** @import { Child } from "./host.js" */
/** @import { Results } from "./results.js" */
/** @typedef {Results["get_day"]["totals"]} Totals */

export const MACROS = /** @type {const} */ (["protein_g", "carbs_g", "fat_g"]);
/** @type {Record<string, string>} */
export const NAMES = {
  kcal: "Energy",
  protein_g: "Protein",
  carbs_g: "Carbs",
  fat_g: "Fat",
  fiber_g: "Fibre",
  water_ml: "Water",
  steps: "Steps",
};

/** @param {string} nutrient */
export function hueOf(nutrient) {
  return `var(--${nutrient}, var(--accent))`;
}

/**
 * @param {string} text
 * @param {"good" | "warn" | "bad" | ""} [tone]
 */
export function tag(text, tone = "") {
  return el(`span.tag.${tone}`, text);
}

/**
 * @param {string} title
 * @param {Child} [subtitle]
 * @param {Child} [badge]
 */
export function heading(title, subtitle, badge) {
  return el(
    "header.spread",
    el("div", el("h2", title), subtitle && el("p.soft", subtitle)),
    badge && tagged("div", { role: "status" }, badge),
  );
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function section(title, ...children) {
  return el("section.stack", el("h3", title), children);
}

/**
 * @param {Child} left
 * @param {Child} right
 */
export function spread(left, right) {
  return el(".spread", el("span", left), el("span", right));
}

/**
 * @param {Child} content
 * @param {Child} control
 */
export function beside(content, control) {
  return control ? el(".beside", content, control) : content;
}

/**
 * @param {string} label
 * @param {string} value
 * @param {string} [unit]
 * @param {Child} [note]
 */
export function figure(label, value, unit, note) {
  return el(
    ".figure",
    el("span.soft", label),
    el("b", value, unit && value !== "–" && el("small", ` ${unit}`)),
    note && el("span.soft", note),
  );
}

/**
 * A "+" marks a sum that some food has no figure for.
 * @param {Totals} totals
 * @param {(typeof MACROS)[number]} macro
 */
function macroAmount(totals, macro) {
  return whole(totals[macro]) + (totals.incomplete?.includes(macro) ? "+" : "");
}

const ALWAYS_THERE = ["kcal", ...MACROS, "fiber_g", "sugar_g", "alcohol_g"];

/**
 * What the member watches. Each such key is a name and then a unit.
 * @param {Totals} totals
 */
export function watchedIn(totals) {
  return Object.entries(totals).flatMap(([key, value]) => {
    if (typeof value !== "number" || ALWAYS_THERE.includes(key)) return [];
    const [, name = "energy", unit = "kJ"] = /^(.+)_(\w+)$/.exec(key) ?? [];
    const text = (value < 10 ? amount(value) : whole(value)) + (totals.incomplete?.includes(key) ? "+" : "");
    return [{ key, name: spaced(name), unit: unit.replace("ug", "µg"), text }];
  });
}

/** @param {Totals} totals */
function watchedFigures(totals) {
  return watchedIn(totals).map(({ name, unit, text }) => figure(titled(name), text, unit));
}

/** @param {Totals} totals */
export function macroLine(totals) {
  /** @param {(typeof MACROS)[number]} macro */
  const part = (macro) =>
    tagged(
      "span",
      { style: { "--hue": hueOf(macro) } },
      `${macroAmount(totals, macro)}\u00a0g ${NAMES[macro].toLowerCase()}`,
    );
  const watched = watchedIn(totals).map(({ name, unit, text }) => el("span", `${text}\u00a0${unit} ${name}`));
  return el("span.macros", MACROS.filter((macro) => macro in totals).map(part), watched);
}

/**
 * @param {Totals} totals
 * @param {(nutrient: string) => Child} [note]
 */
export function totalsPanel(totals, note = () => null) {
  const macros = MACROS.map((macro) => figure(NAMES[macro], macroAmount(totals, macro), "g", note(macro)));
  const energy = figure("Energy", whole(totals.kcal), "kcal", note("kcal"));
  return el(".panel.figures", energy, macros, watchedFigures(totals));
}

/**
 * The figures beside it say the same, so a screen reader skips it.
 * @param {number} value
 * @param {number} most
 * @param {string} hue
 * @param {string} [classes]
 */
export function bar(value, most, hue, classes = "") {
  const width = `${most > 0 ? Math.min(100, (100 * value) / most) : 0}%`;
  return tagged(
    `.bar.${classes}`,
    { style: { "--hue": hue }, "aria-hidden": "true" },
    tagged("i", { style: { width } }),
  );
}

/**
 * @param {string} title
 * @param {string} hint
 */
export function empty(title, hint) {
  return el(".empty", el("b", title), el("span.soft", hint));
}

/** @type {Set<string>} */
const unfolded = new Set();

/**
 * It stays open when it is drawn again.
 * @param {string} key Tells it from the others
 * @param {string} summary
 * @param {Child[]} children
 */
export function folded(key, summary, ...children) {
  /** @param {{ target: HTMLDetailsElement }} event */
  const onToggle = ({ target }) => (target.open ? unfolded.add(key) : unfolded.delete(key));
  return tagged("details", { key, open: unfolded.has(key), onToggle }, el("summary", summary), children);
}

/** @param {{ truncated?: string }} reply */
export function cutNotice({ truncated }) {
  return (
    truncated && el("p.notice.warn", "There is more than fits here, so some lists are cut short. Totals count it all.")
  );
}

/**
 * @param {string} label
 * @param {boolean} isChosen
 * @param {() => void} onClick
 */
export function choice(label, isChosen, onClick) {
  return tagged("button.small", { type: "button", "aria-pressed": isChosen, onClick }, label);
}

export function loading() {
  return tagged(".stack", { role: "status", "aria-label": "Loading" }, el(".ghost"), el(".ghost"), el(".ghost"));
}

/** @param {unknown} error */
export function failed(error) {
  return tagged(".notice.bad", { role: "alert" }, el("b", "That did not work"), el("span", messageOf(error)));
}
