// Daily targets, limits and the goal.

import { useState } from "preact/hooks";

import { button } from "../card.js";
import { el } from "../dom.js";
import { amount, spaced, titled } from "../format.js";
import { NAMES, beside, heading } from "../parts.js";
import { usePage } from "./context.js";
import { form, formField, optionsOf } from "./forms.js";
import { useReply, whenLoaded } from "./live.js";
import { weightFields } from "./measuring.js";
import { storedForm, withBlanksCleared } from "./stored_form.js";
import { write } from "./writes.js";

/** @import { Field } from "./forms.js" */
/** @typedef {import("../results.js").Results["get_profile"]} Profile */

const WEEKDAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];
const keyOf = (/** @type {string} */ weekday) => weekday.slice(0, 3).toLowerCase();
/** With the unit that each is usually limited in. */
const LIMITED = {
  sodium: "mg",
  salt: "g",
  saturated_fat: "g",
  sugar: "g",
  added_sugar: "g",
  carbs: "g",
  net_carbs: "g",
  caffeine: "mg",
  cholesterol: "mg",
  potassium: "mg",
  alcohol: "g",
};

/**
 * A target as it stands for one weekday, or else for every day. What training adds is not part of it.
 * @param {Profile} profile
 * @param {keyof Profile["targets"]} name
 * @param {string} weekday
 * @param {string} today
 */
function targetFor({ targets, target_schedule: schedule }, name, weekday, today) {
  const own = schedule.filter(({ target, from }) => target === name && from <= today);
  if (!own.length) return name === "kcal" && targets.kcal ? targets.kcal - (targets.training_kcal ?? 0) : targets[name];
  const latest = (/** @type {typeof own} */ entries) => entries.at(-1)?.value;
  return (
    latest(own.filter(({ weekdays }) => weekdays?.includes(weekday))) ?? latest(own.filter(({ weekdays }) => !weekdays))
  );
}

/** @param {{ profile: Profile }} props */
export function DailyTargets({ profile }) {
  const { today, water_unit: waterUnit } = usePage().facts;
  const todayKey = keyOf(WEEKDAYS[new Date(today).getUTCDay()]);
  const hasOwn = (/** @type {string} */ key) =>
    profile.target_schedule.some(({ weekdays, value }) => value !== undefined && weekdays?.includes(key));
  const [weekday, setWeekday] = useState(hasOwn(todayKey) ? todayKey : "");
  const days = [...WEEKDAYS.slice(1), WEEKDAYS[0]].map((name) => [
    keyOf(name),
    `${name}s${hasOwn(keyOf(name)) ? ", which have their own" : " only"}`,
  ]);
  const water = waterUnit === "ml" ? "water_ml" : "water_fl_oz";
  /** @type {[keyof Profile["targets"], string][]} */
  const units = [
    ["kcal", "kcal"],
    ["protein_g", "g"],
    ["carbs_g", "g"],
    ["fat_g", "g"],
    ["fiber_g", "g"],
    [water, spaced(waterUnit)],
    ["steps", ""],
  ];
  const fields = units.map(
    ([name, unit]) =>
      /** @type {Field} */ ({
        name,
        label: (NAMES[name] ?? NAMES.water_ml) + (unit && `, ${unit}`),
        type: "whole",
        value: targetFor(profile, name, weekday, today),
      }),
  );
  return [
    heading("Daily targets"),
    formField(
      { name: "weekdays", label: "For", value: weekday, options: { "": "Every day", ...Object.fromEntries(days) } },
      setWeekday,
    ),
    storedForm({
      key: weekday,
      what: "daily targets",
      tool: "set_targets",
      fields,
      argumentsOf: (typed) => ({ ...withBlanksCleared(typed, { water_fl_oz: "water_ml" }), weekdays: weekday }),
    }),
  ];
}

/** @param {{ profile: Profile }} props */
export function Limits({ profile: { limits = [] } }) {
  /** @param {NonNullable<Profile["limits"]>[number]} limit */
  const row = ({ nutrient, per, unit, min, max }) => {
    const name = `${spaced(nutrient)} limit`;
    const bounds = [
      min !== undefined && `at least ${amount(min, unit)}`,
      max !== undefined && `at most ${amount(max, unit)}`,
    ];
    const undo = /** @type {const} */ ({ tool: "set_targets", args: { limits: [{ nutrient, per, unit, min, max }] } });
    return beside(
      el("span", titled(spaced(nutrient)), el("span.soft.size", `${bounds.filter(Boolean).join(", ")} a ${per}`)),
      button(
        "Remove",
        () => write("set_targets", { limits: [{ nutrient, per }] }, { what: `the end of the ${name}`, undo }),
        "small",
        name,
      ),
    );
  };
  const nutrients = Object.entries(LIMITED).map(([name, unit]) => [name, `${titled(spaced(name))}, ${unit}`]);
  const adding = form({
    fields: [
      { name: "nutrient", label: "Nutrient", options: Object.fromEntries(nutrients), isWide: true },
      { name: "max", label: "At most", type: "whole", isRequired: true },
      { name: "per", label: "Each", options: optionsOf(["day", "meal", "week"]) },
    ],
    verb: "Set limit",
    isForAdding: true,
    save({ nutrient, per, max }) {
      const {
        min: least,
        max: most,
        unit,
      } = limits.find((limit) => limit.nutrient === nutrient && limit.per === per) ?? {};
      const undo = /** @type {const} */ ({
        tool: "set_targets",
        args: { limits: [{ nutrient, per, min: least, max: most, unit }] },
      });
      const limit = { nutrient, per, max, unit: Reflect.get(LIMITED, nutrient) };
      return write("set_targets", { limits: [limit] }, { what: "the limit", undo });
    },
  });
  return [heading("Limits", "A nutrient with a limit is shown for every meal"), limits.map(row), adding];
}

export function Goal() {
  const { weight_unit: ownUnit } = usePage().facts;
  return whenLoaded(useReply("get_profile", {}), ({ targets, goal }) => {
    const unit = targets.weight_unit ?? ownUnit;
    const paceUnit = unit.replace("st", "lb");
    const pace = goal?.per_week && Math.round(Math.abs(goal.per_week) * (unit === "st" ? 1400 : 100)) / 100;
    const setting = form({
      fields: [
        ...weightFields("weight", "Goal", unit, targets.weight),
        { name: "per_week", label: `A week, ${paceUnit}`, type: "number", value: pace },
      ],
      verb: "Set goal",
      save: (values) =>
        write(
          "set_targets",
          { ...values, weight_unit: unit, per_week_unit: values.per_week && paceUnit },
          { what: "your goal" },
        ),
    });
    return [heading("Set a goal", "With a pace, your daily targets are worked out for you"), setting];
  });
}
