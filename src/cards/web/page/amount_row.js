// One food of a meal, with its amount and unit as fields.

import { el, tagged } from "../dom.js";
import { amount, spaced, titled } from "../format.js";

/** @import { Child } from "../host.js" */
/** @import { Choice } from "./food_search.js" */
/**
 * @typedef {object} Helping
 * @property {string} name
 * @property {string | number} amount As typed
 * @property {string} unit
 * @property {Choice["units"]} units
 * @property {Choice} [choice] If it has just been picked
 */

/**
 * @param {Choice} choice
 * @returns {Helping}
 */
export function helpingOf(choice) {
  return { name: choice.name, amount: choice.amount, unit: choice.unit, units: choice.units, choice };
}

/**
 * As an ingredient of a call. A size that the member gave goes only with the unit that they gave it for.
 * @param {Helping} helping
 */
export function ingredientOf({ name, amount: typed, unit, choice }) {
  const size = choice?.unit === unit && { grams_per_unit: choice.grams_per_unit, ml_per_unit: choice.ml_per_unit };
  return { ...(choice && { food: name, food_id: choice.food_id }), amount: typed, unit, ...size };
}

/**
 * @param {Helping} helping
 * @param {(change: Partial<Helping>) => void} changed
 * @param {Child} note
 * @param {Child} controls
 */
export function amountRow({ name, amount: typed, unit, units, choice }, changed, note, controls) {
  const own = choice?.grams_per_unit ?? choice?.ml_per_unit;
  const ownSize = choice && own ? [{ unit: choice.unit, grams: choice.grams_per_unit, ml: choice.ml_per_unit }] : [];
  /** @type {Helping["units"]} */
  const all = [...ownSize, ...units, ...(choice ? [{ unit: choice.unit }] : []), { unit }];
  const option = (/** @type {Helping["units"][number]} */ { unit: value, grams, ml }) =>
    tagged("option", { value }, spaced(value) + (grams || ml ? ` (${amount(grams ?? ml, grams ? "g" : "ml")})` : ""));
  /** @typedef {{ target: HTMLInputElement }} Event */
  const amountField = tagged("input", {
    inputmode: "decimal",
    "aria-label": `Amount of ${name}`,
    value: typed,
    required: true,
    onFocus: (/** @type {Event} */ { target }) => target.select(),
    onInput: (/** @type {Event} */ { target }) => changed({ amount: target.value }),
  });
  const unitField = tagged(
    "select",
    {
      "aria-label": `Unit of ${name}`,
      value: unit,
      onInput: (/** @type {Event} */ { target }) => changed({ unit: target.value }),
    },
    all.filter((one, at) => at === all.findIndex((other) => other.unit === one.unit)).map(option),
  );
  return [
    el(".spread", el("b", titled(name)), el("span.soft", note)),
    el(".amounts", amountField, unitField, controls),
  ];
}

/**
 * @param {string} name
 * @param {() => void} removed
 */
export function removeButton(name, removed) {
  const onClick = (/** @type {MouseEvent} */ event) => event.detail < 2 && removed();
  return tagged("button", { type: "button", "aria-label": `Remove: ${name}`, onClick }, "×");
}
