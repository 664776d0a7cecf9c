// A food that is not in any table: just its energy, or the figures on its label.

import { button } from "../card.js";
import { form, optionsOf } from "./forms.js";
import { call } from "./server.js";

/** @import { Helping } from "./amount_row.js" */
/** @import { Field } from "./forms.js" */
/** @typedef {Helping & { nutrition: object }} OwnHelping */

const FIGURES = { protein_g: "Protein, g", carbs_g: "Carbs, g", fat_g: "Fat, g" };
const MORE_FIGURES = {
  fiber_g: "Fibre, g",
  sugar_g: "Sugars, g",
  saturated_fat_g: "Saturates, g",
  salt_g: "Salt, g",
  sodium_mg: "Or sodium, mg",
};
/** @type {Record<string, [number, string[]]>} */
const BASES = { "100g": [100, ["g", "oz"]], "100ml": [100, ["ml", "fl_oz"]], serving: [1, ["serving"]] };

/** @param {Record<string, string>} labels */
function numberFields(labels) {
  return Object.entries(labels).map(([name, label]) => /** @type {Field} */ ({ name, label, type: "number" }));
}

/**
 * @param {boolean} isLabel
 * @param {(helping?: OwnHelping) => void} done
 */
export function ownFiguresForm(isLabel, done) {
  /** @type {Field[]} */
  const basis = [
    { name: "per", label: "Figures are for", options: { ...optionsOf(["100g", "100ml"]), serving: "a serving" } },
    { name: "serving_g", label: "A serving is, g", type: "number" },
  ];
  return form({
    key: String(isLabel),
    fields: [
      { name: "food", label: isLabel ? "Name" : "Name, if you like", isRequired: isLabel, isWide: true },
      ...(isLabel ? basis : []),
      { name: "kcal", label: "Energy, kcal", type: "whole", isRequired: true },
      ...numberFields(isLabel ? { ...FIGURES, ...MORE_FIGURES } : FIGURES),
    ],
    verb: "Add to the meal",
    others: button("Back", () => done()),
    async save({ food, per = "serving", ...figures }) {
      const [name, [amount, own]] = [food || "Quick calories", BASES[per]];
      const given = Object.entries(figures).filter(([, figure]) => figure);
      const nutrition = { ...Object.fromEntries(given), per, source: "user_stated" };
      // A figure that can't be read is mended here, while its field is on show.
      await call("enter_meal", {
        items: [{ ingredients: [{ food: name, amount, unit: own[0], nutrition }] }],
        preview: true,
      });
      const units = new Set([...own, ...(figures.serving_g ? ["serving", "g"] : [])]);
      const start = figures.serving_g ? { amount: 1, unit: "serving" } : { amount, unit: own[0] };
      done({ name, ...start, units: [...units].map((unit) => ({ unit })), nutrition });
    },
  });
}
