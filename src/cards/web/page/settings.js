// The profile, the daily targets and the goal, as forms.

import { draw, el, tagged } from "../dom.js";
import { titled } from "../format.js";
import { NAMES, heading } from "../parts.js";
import { pageFact } from "../replies.js";
import { form, optionsOf } from "./forms.js";
import { isOffered } from "./server.js";

/** @import { View } from "../host.js" */
/** @import { Results } from "../results.js" */
/** @import { Field } from "./forms.js" */
/** @import { Layout, Page } from "./page.js" */

const YES_OR_NO = { false: "No", true: "Yes" };
const LISTS = ["allergies", "avoids", "likes", "dislikes", "watch"];

/** @param {string[]} values */
function orUnset(values) {
  return { "": "Not set", ...optionsOf(values) };
}

/** @type {Field[]} */
const PROFILE_FIELDS = [
  { name: "display_name", label: "Name" },
  { name: "timezone", label: "Time zone", isRequired: true },
  { name: "country", label: "Country" },
  { name: "rollover_hour", label: "A day starts at hour", type: "number", isRequired: true },
  { name: "sex", label: "Sex", options: orUnset(["female", "male"]) },
  { name: "birth_date", label: "Born", type: "date" },
  { name: "height_cm", label: "Height, cm", type: "number" },
  { name: "activity", label: "Daily activity", options: orUnset(["sedentary", "light", "moderate", "heavy"]) },
  { name: "pregnancy", label: "Pregnancy", options: orUnset(["pregnant", "breastfeeding"]) },
  { name: "weight_unit", label: "Weight in", options: orUnset(["kg", "lb", "st"]) },
  { name: "energy_unit", label: "Energy in", options: { kcal: "kcal", kj: "kJ" } },
  { name: "carbs", label: "Count carbs", options: { with_fiber: "With fibre", without_fiber: "Without fibre" } },
  { name: "diet", label: "Diet", options: orUnset(["omnivore", "pescatarian", "vegetarian", "vegan"]) },
  { name: "share_diet", label: "Share diet at home", options: YES_OR_NO },
  ...LISTS.map((name) => ({ name, label: `${titled(name)}, with commas`, isWide: true })),
  { name: "materiality_kcal", label: "Ask from, kcal", type: "number", isRequired: true },
  { name: "always_confirm", label: "Confirm every entry", options: YES_OR_NO },
];

/** @type {Field[]} */
const TARGET_FIELDS = Object.entries({
  kcal: "kcal",
  protein_g: "g",
  carbs_g: "g",
  fat_g: "g",
  fiber_g: "g",
  water_ml: "ml",
  steps: "",
}).map(([name, unit]) => ({ name, label: NAMES[name] + (unit && `, ${unit}`), type: "number" }));

/**
 * Sends only what has changed, and clears what was emptied.
 * @param {View} view
 * @param {string} title
 * @param {Field[]} fields
 * @param {Record<string, unknown>} stored
 * @param {(args: object) => Promise<string | undefined>} save Returns what to tell the user
 */
function storedForm(view, title, fields, stored, save) {
  const filledIn = fields.map((field) => ({ ...field, value: [stored[field.name] ?? ""].flat().join(", ") }));
  const status = tagged("p.soft", { role: "status" }, view.picked.said);
  const saving = form(view, filledIn, `Save ${title.toLowerCase()}`, async (_, { changes }) => {
    const given = Object.entries(changes).filter(([, value]) => value);
    const clear = Object.keys(changes).filter((name) => !changes[name]);
    if (!given.length && !clear.length) return;
    const values = given.map(([name, value]) => [
      name,
      LISTS.includes(name) ? value.split(/\s*,\s*/).filter(Boolean) : value,
    ]);
    view.picked.said = (await save({ ...Object.fromEntries(values), clear })) ?? "Saved.";
    draw(status, view.picked.said);
    view.host.tell("");
  });
  draw(view.root, heading(title), saving, status);
}

/**
 * @param {View} view
 * @param {{ weight?: number, unit?: string, pace?: number }} goal
 */
export function goalForm(view, { weight, unit, pace }) {
  /** @type {Field[]} */
  const fields = [
    { name: "weight", label: "Goal weight", type: "number", value: weight, isRequired: true },
    { name: "weight_unit", label: "In", value: unit, options: optionsOf(["kg", "lb", "st"]) },
    {
      name: "per_week",
      label: "A week (pounds, for stones)",
      type: "number",
      value: pace && unit !== "st" ? Math.abs(pace) : undefined,
      isWide: true,
    },
  ];
  const status = tagged("p.soft", { role: "status" }, view.picked.said);
  const setting = form(view, fields, "Set goal", async (values) => {
    const { say } = await view.host.call("set_targets", {
      ...values,
      per_week_unit: values.weight_unit.replace("st", "lb"),
    });
    draw(status, (view.picked.said = say));
    view.host.tell("");
  });
  draw(view.root, heading("Set a goal", "With a pace, your daily targets are worked out for you"), setting, status);
}

/** @type {(page: Page) => Layout} */
export function settingsView(page) {
  const [profile, targets, account] = ["profile", "targets", "account"].map(page.card);
  const { call } = page.host;
  page.watch(
    profile,
    async () => (await call("update_profile", {})).settings,
    (settings) =>
      storedForm(profile, "Profile", PROFILE_FIELDS, settings, async (args) =>
        (await call("update_profile", args)).next
          ?.match(/these are not understood.*?\./)?.[0]
          .replace(/^t/, "Saved. T"),
      ),
  );
  if (isOffered("set_targets"))
    page.watch(
      targets,
      async () => {
        const { kcal, training_kcal: added = 0, ...others } = (await call("get_day", {})).targets;
        // What is saved is the target before the day's training.
        return { ...others, kcal: kcal && kcal - added };
      },
      (stored) =>
        storedForm(
          targets,
          "Daily targets",
          TARGET_FIELDS,
          stored,
          async (args) => (await call("set_targets", args)).say,
        ),
    );
  if (pageFact("signed-in"))
    draw(account.root, tagged("form", { method: "post", action: "/dashboard/sign-out" }, el("button", "Sign out")));
  return { columns: [profile.root, [targets.root, account.root]] };
}
