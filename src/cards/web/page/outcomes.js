// What to say once a write is stored, and how to undo it.

import { amount, spaced, titled, whole } from "../format.js";

/** @import { Arguments } from "../host.js" */
/** @import { Results } from "../results.js" */
/**
 * @typedef {{ tool: keyof Results, args: Arguments }} Call
 * @typedef {{ text?: string, warning?: string, undo?: Call }} Outcome
 */

/**
 * @param {(string | undefined)[]} remove
 * @param {string[]} [restore]
 * @returns {Call}
 */
function takeBack(remove, restore) {
  return { tool: "take_back", args: { remove, restore } };
}

/**
 * @param {Results["log_food"]} entry
 * @returns {Outcome}
 */
function ofEntry({ log_id: id, logs, meal, totals, warnings = [], day }) {
  if (!id) return { text: "That entry has another question." };
  const passed = (day.limits ?? []).flatMap(({ nutrient, left = 0, unit, per }) =>
    left < 0 ? `The ${spaced(nutrient)} limit for the ${per} is passed by ${amount(-left, unit)}.` : [],
  );
  return {
    text: `Logged ${whole(totals.kcal, "kcal")} for ${meal.name.toLowerCase()}.`,
    warning: [...warnings.map(({ message }) => titled(message)), ...passed].join(" "),
    undo: takeBack(logs?.map((log) => log.log_id) ?? [id]),
  };
}

/** @type {{ [Tool in keyof Results]?: (reply: Results[Tool], args: Arguments) => Outcome }} */
const OUTCOMES = {
  enter_meal: ofEntry,
  enter_draft: ofEntry,
  commit_log: ofEntry,
  edit_meal: ({ ids }) => ({ undo: takeBack([], ids) }),
  take_back: ({ ids }, { remove }) => ({ undo: remove?.length ? takeBack([], ids) : takeBack(ids) }),
  log_measurement: ({ id, say, flags }) => ({
    text: say,
    warning: flags.includes("weight_jump") ? "That is far from your trend. Undo it if it is a slip." : undefined,
    undo: takeBack([id]),
  }),
  change_kitchen: ({ say }, { request_id: of }) => ({ text: say, undo: { tool: "undo_kitchen", args: { of } } }),
  save_recipe: ({ food_id: id, remark }) => ({ warning: remark, undo: takeBack([id]) }),
  plan_meal: ({ plan_id: id, meals = [] }, { keep, swap }) =>
    keep ? { undo: takeBack([id]) } : swap || meals.length ? {} : { warning: "No dish fits. Try another size." },
  set_targets: ({ say }) => ({ text: say }),
  update_profile: ({ remark }) => ({ warning: remark }),
};

/**
 * @param {Call} call
 * @param {any} reply
 * @returns {Outcome}
 */
export function outcomeOf({ tool, args }, reply) {
  return OUTCOMES[tool]?.(reply, args) ?? {};
}
