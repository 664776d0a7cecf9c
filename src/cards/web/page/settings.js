// The profile and the household's guests, beside the targets.

import { h } from "preact";

import { button, card } from "../card.js";
import { el, tagged } from "../dom.js";
import { counted, titled } from "../format.js";
import { beside, heading } from "../parts.js";
import { pageFact } from "../replies.js";
import { usePage } from "./context.js";
import { form, optionsOf } from "./forms.js";
import { columns } from "./layout.js";
import { useReply, whenLoaded } from "./live.js";
import { isOffered } from "./server.js";
import { storedForm, withBlanksCleared } from "./stored_form.js";
import { DailyTargets, Limits } from "./targets.js";
import { write } from "./writes.js";

/** @import { Arguments, Child } from "../host.js" */
/** @import { Field, Values } from "./forms.js" */
/** @typedef {import("../results.js").Results["update_profile"]["settings"]} Settings */

const LISTS = {
  allergies: "Allergies",
  avoids: "Foods that your diet rules out",
  likes: "Likes",
  dislikes: "Dislikes",
  watch: "Nutrients to watch",
};
const DIETS = orUnset(["omnivore", "pescatarian", "vegetarian", "vegan"]);

/** @param {string[]} values */
function orUnset(values) {
  return { "": "Not set", ...optionsOf(values) };
}

/** @param {string} text */
function listOf(text) {
  return text.split(/\s*,\s*/).filter(Boolean);
}

/**
 * @param {Settings} settings
 * @param {string} heightUnit
 * @returns {Field[]}
 */
function profileFields({ timezone }, heightUnit) {
  /** @type {Field[]} */
  const feet = [
    { name: "height_ft", label: "Height, feet", type: "number" },
    { name: "height_in", label: "And inches", type: "number" },
  ];
  const zones = [...new Set([timezone, ...Intl.supportedValuesOf("timeZone")])].sort();
  const hours = Object.fromEntries(
    Array.from({ length: 24 }, (_, hour) => [hour, `${String(hour).padStart(2, "0")}:00`]),
  );
  return [
    { name: "display_name", label: "Name" },
    { name: "country", label: "Country" },
    { name: "timezone", label: "Time zone", options: optionsOf(zones), isWide: true },
    { name: "sex", label: "Sex", options: orUnset(["female", "male"]) },
    { name: "birth_date", label: "Born", type: "date" },
    ...(heightUnit === "cm"
      ? [/** @type {Field} */ ({ name: "height_cm", label: "Height, cm", type: "number" })]
      : feet),
    { name: "activity", label: "Daily activity", options: orUnset(["sedentary", "light", "moderate", "heavy"]) },
    { name: "pregnancy", label: "Pregnancy", options: orUnset(["pregnant", "breastfeeding"]) },
    {
      name: "weight_unit",
      label: "Weight in",
      options: { "": "My country’s unit", kg: "kilograms", lb: "pounds", st: "stones and pounds" },
    },
    { name: "energy_unit", label: "Energy in", options: { kcal: "kcal", kj: "kJ as well" } },
    { name: "carbs", label: "Count carbs", options: { with_fiber: "With fibre", without_fiber: "Without fibre" } },
    { name: "diet", label: "Diet", options: DIETS },
    ...Object.entries(LISTS).map(([name, label]) => ({ name, label: `${label}, with commas`, isWide: true })),
    { name: "rollover_hour", label: "A day starts at", options: hours },
    { name: "materiality_kcal", label: "Claude asks about doubts over, kcal", type: "whole", isRequired: true },
    { name: "share_diet", label: "Let housemates’ plans use my diet and targets", type: "checkbox", isWide: true },
    { name: "always_confirm", label: "Have Claude confirm every entry", type: "checkbox", isWide: true },
  ];
}

/** @type {(typed: Values, values: Values) => Arguments} */
function profileArguments({ height_ft: feet, height_in: inches, ...typed }, values) {
  const lists = Object.keys(LISTS)
    .filter((name) => name in typed)
    .map((name) => [name, listOf(typed[name])]);
  const height = values.height_ft
    ? { height_ft: values.height_ft, height_in: values.height_in || "0" }
    : { height_cm: "" };
  return withBlanksCleared({ ...typed, ...Object.fromEntries(lists), ...((feet ?? inches) !== undefined && height) });
}

/** @param {{ settings: Settings }} props */
function Profile({ settings }) {
  const { height_unit: heightUnit, height_ft, height_in } = usePage().facts;
  /** @type {Arguments} */
  const stored = { share_diet: false, ...settings, height_ft, height_in };
  const fields = profileFields(settings, heightUnit).map((field) => ({
    ...field,
    value: [stored[field.name] ?? ""].flat().join(", "),
  }));
  return [
    heading("Profile"),
    storedForm({ what: "profile", tool: "update_profile", fields, argumentsOf: profileArguments }),
  ];
}

/** @param {{ settings: Settings }} props */
function Guests({ settings: { guests = [] } }) {
  const argumentsOf = (/** @type {object[]} */ list) => withBlanksCleared({ guests: list });
  /** @param {object[]} list */
  const store = (list) =>
    write("update_profile", argumentsOf(list), {
      what: "your guests",
      undo: { tool: "update_profile", args: argumentsOf(guests) },
    });
  const without = (/** @type {string} */ name) =>
    guests.filter((guest) => guest.name.toLowerCase() !== name.toLowerCase());
  /** @param {(typeof guests)[number]} guest */
  const row = ({ name, servings, diet, allergies, always }) => {
    const facts = [
      counted(servings, "serving"),
      diet,
      allergies && `allergic to ${allergies.join(", ")}`,
      always && "every day",
    ];
    const about = el("span", titled(name), el("span.soft.size", facts.filter(Boolean).join(" · ")));
    return beside(
      about,
      button("Remove", () => store(without(name)), "small", name),
    );
  };
  const adding = form({
    fields: [
      { name: "name", label: "Guest’s name", isRequired: true },
      { name: "servings", label: "Servings", type: "number", value: 1, isRequired: true },
      { name: "diet", label: "Their diet", options: DIETS },
      { name: "allergies", label: "Their allergies" },
      { name: "always", label: "Eats with us every day", type: "checkbox", value: false, isWide: true },
    ],
    verb: "Save guest",
    save: (guest) => store([...without(guest.name), { ...guest, allergies: listOf(guest.allergies) }]),
  });
  return [heading("Guests", "Those whom you cook for and who keep no diary"), guests.map(row), adding];
}

function Targets() {
  const answer = useReply("get_profile", {});
  return [DailyTargets, Limits].map((part) => card(whenLoaded(answer, (profile) => h(part, { profile }))));
}

export function SettingsView() {
  const answer = useReply("update_profile", {});
  const shown = (/** @type {(props: { settings: Settings }) => Child} */ part) =>
    card(whenLoaded(answer, ({ settings }) => h(part, { settings })));
  const signOut = tagged("form", { method: "post", action: "/dashboard/sign-out" }, el("button", "Sign out"));
  return columns(
    [isOffered("set_targets") && h(Targets, null), isOffered("plan_meal") && shown(Guests)],
    [shown(Profile), pageFact("signed-in") && card(signOut)],
  );
}
