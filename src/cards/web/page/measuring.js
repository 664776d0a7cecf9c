// Water, a weigh-in, steps and blood pressure.

import { useState } from "preact/hooks";

import { el, tagged } from "../dom.js";
import { amount, spaced } from "../format.js";
import { choice, heading } from "../parts.js";
import { usePage } from "./context.js";
import { form, optionsOf } from "./forms.js";
import { write } from "./writes.js";

/** @import { Arguments } from "../host.js" */
/** @import { Field } from "./forms.js" */

/** @type {Record<string, number[]>} */
const GLASSES = { ml: [250, 500], fl_oz: [8, 16] };

/**
 * The fields of a body weight in the member's unit.
 * @param {string} name
 * @param {string} label
 * @param {string} unit
 * @param {number} [value] Stones are decimal
 * @returns {Field[]}
 */
export function weightFields(name, label, unit, value) {
  if (unit !== "st") return [{ name, label: `${label}, ${unit}`, type: "number", value, isRequired: true }];
  const pounds = value && Math.round(value * 14);
  return [
    { name, label: `${label}, stones`, type: "number", value: pounds && Math.floor(pounds / 14), isRequired: true },
    { name: "pounds", label: "And pounds", type: "number", value: pounds && pounds % 14 },
  ];
}

/**
 * @param {string} date
 * @returns {(what: string, reading: Arguments) => Promise<unknown>}
 */
function useMeasure(date) {
  const { today } = usePage().facts;
  // The write may be sent much later than it is made.
  const at = () => (date === today ? new Date().toISOString() : date);
  return (what, reading) => write("log_measurement", { ...reading, at: at() }, { what, done: `Saved ${what}.` });
}

/** @param {{ date: string }} props */
export function Glasses({ date }) {
  const { water_unit: waterUnit } = usePage().facts;
  const measure = useMeasure(date);
  // Every tap counts, however quickly it follows the last.
  const glass = (/** @type {number} */ value) => {
    const size = amount(value, spaced(waterUnit));
    const onClick = () => measure(`${size} of water`, { kind: "water", value, unit: waterUnit });
    return tagged("button", { type: "button", "aria-label": `+ ${size}: water`, onClick }, `+ ${size}`);
  };
  return el(".wrap", el("span.soft", "Water"), (GLASSES[waterUnit] ?? GLASSES.ml).map(glass));
}

/** @param {{ date: string }} props */
export function Measuring({ date }) {
  const { weight_unit: weightUnit, water_unit: waterUnit } = usePage().facts;
  const [kind, setKind] = useState("Weight");
  const measure = useMeasure(date);
  /** @type {Record<string, { fields: Field[], fixed: Arguments }>} */
  const kinds = {
    Weight: { fields: weightFields("value", "Weight", weightUnit), fixed: { kind: "weight", unit: weightUnit } },
    Steps: {
      fields: [{ name: "value", label: "Steps so far", type: "whole", isRequired: true }],
      fixed: { kind: "steps" },
    },
    "Blood pressure": {
      fields: [
        { name: "value", label: "Upper number", type: "number", isRequired: true },
        { name: "diastolic", label: "Lower number", type: "number", isRequired: true },
      ],
      fixed: { kind: "blood_pressure" },
    },
    Water: {
      fields: [
        { name: "value", label: "Water", type: "whole", isRequired: true },
        { name: "unit", label: "In", value: waterUnit, options: optionsOf(["ml", "fl_oz", "cup", "pint"]) },
      ],
      fixed: { kind: "water" },
    },
  };
  const { fields, fixed } = kinds[kind];
  const name = kind.toLowerCase();
  return [
    heading("Measure"),
    el(
      ".wrap",
      Object.keys(kinds).map((label) => choice(label, label === kind, () => setKind(label))),
    ),
    form({
      key: kind,
      fields,
      verb: `Add ${name}`,
      isForAdding: true,
      save: (values) => measure(`your ${name}`, { ...fixed, ...values }),
    }),
  ];
}
