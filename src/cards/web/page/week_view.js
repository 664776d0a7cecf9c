// Planning meals, and the plans that have a meal still to come.

import { h } from "preact";

import { button, card } from "../card.js";
import { el } from "../dom.js";
import { titled } from "../format.js";
import { empty, folded, heading } from "../parts.js";
import { planContent } from "../plan.js";
import { go, shifted } from "./address.js";
import { usePage } from "./context.js";
import { MEAL_TYPES, form } from "./forms.js";
import { columns } from "./layout.js";
import { useReply, whenLoaded } from "./live.js";
import { isOffered } from "./server.js";
import { useIsWaiting, write } from "./writes.js";

/** @import { Child } from "../host.js" */
/** @import { Plan, PlannedMeal } from "../plan.js" */
/** @import { Field, Values } from "./forms.js" */

/** @type {Record<string, { min: number, max: number }>} */
const MEAL_SIZES = { Light: { min: 350, max: 450 }, Medium: { min: 550, max: 700 }, Large: { min: 800, max: 1000 } };

/**
 * A meal that was planned for an earlier day is logged on that day.
 * @param {{ id: string, name: string, date: string, meal_type: string }} meal
 * @param {string} today
 */
export function logPlanned({ id, name, date, meal_type }, today) {
  return write(
    "enter_meal",
    { items: [{ same_as: id }], date: date < today ? date : today, meal_type },
    { what: name, subject: id },
  );
}

function Planner() {
  const { today, housemates, guests } = usePage().facts;
  const sizes = Object.entries(MEAL_SIZES).map(([name, { min, max }]) => [name, `${name}, ${min}–${max} kcal`]);
  /** @type {(name: string, label: string, value: boolean) => Field} */
  const box = (name, label, value) => ({ name, label, value, type: "checkbox" });
  /** @type {Field[]} */
  const fields = [
    { name: "from", label: "Starting", options: { [today]: "Today", [shifted(today, 1)]: "Tomorrow" } },
    { name: "days", label: "For", value: "7", options: { 1: "1 day", 3: "3 days", 5: "5 days", 7: "7 days" } },
    ...Object.entries(MEAL_TYPES).map(([type, label]) => box(type, label, type === "dinner")),
    {
      name: "size",
      label: "Size",
      isWide: true,
      options: { "": "From my targets, or a plain serving", ...Object.fromEntries(sizes) },
    },
    ...housemates.map((name) => box(`member ${name}`, `With ${titled(name)}`, false)),
    ...guests.map(({ name, always }) => box(`guest ${name}`, `With ${titled(name)}`, always)),
  ];
  /** @param {Values} values */
  const save = async ({ from, days, size, ...boxes }) => {
    const isTicked = (/** @type {string} */ name) => boxes[name] === "true";
    const types = Object.keys(MEAL_TYPES).filter(isTicked);
    if (!types.length) throw new Error("Tick the meals to plan.");
    const invited = guests.filter(({ name, always }) => always || isTicked(`guest ${name}`));
    const args = {
      from,
      to: shifted(from, Number(days) - 1),
      meal_types: types,
      kcal: MEAL_SIZES[size],
      members: housemates.filter((name) => isTicked(`member ${name}`)),
      guests: invited.map(({ name }) => (isTicked(`guest ${name}`) ? { name } : { name, servings: 0 })),
    };
    await write("plan_meal", args, { what: "a plan", done: "Here is a plan. Keep it to put it on the calendar." });
    scrollTo(0, 0);
  };
  return [
    heading("Plan meals", "From your recipes, your stock and the built-in dishes"),
    form({ fields, verb: "Plan", save }),
  ];
}

/** @param {{ plan: Plan }} props */
function PlanOnPage({ plan }) {
  const { today } = usePage().facts;
  const isWaiting = useIsWaiting();
  const { plan_id, kept, meals = [] } = plan;
  /** @type {(subject: string, buttons: Child[]) => Child[]} */
  const unlessWaiting = (subject, buttons) => (isWaiting(subject) ? [el("span.soft", "Saving…")] : buttons);
  /** @param {PlannedMeal} meal */
  const mealControls = (meal) => {
    const { id, name, date, eaten } = meal;
    const swap = () =>
      write("plan_meal", { swap: id }, { what: `another dish for ${name}`, done: `Swapped ${name}.`, subject: id });
    const drop = () => write("take_back", { remove: [id] }, { what: name, done: `Dropped ${name}.`, subject: id });
    const canLog = kept && date <= today && isOffered("enter_meal");
    return (
      !eaten &&
      unlessWaiting(id, [
        canLog && button("Log it", () => logPlanned(meal, today), "small.primary", name),
        date >= today && button("Swap", swap, "small", name),
        button("Drop", drop, "small", name),
      ])
    );
  };
  const about = { what: "the plan", subject: plan_id };
  const keep = () => write("plan_meal", { keep: plan_id }, { ...about, done: "The plan is on the calendar." });
  const remove = kept ? [plan_id] : meals.map(({ id }) => id);
  const discard = () =>
    write("take_back", { remove }, { ...about, done: kept ? "The plan is off the calendar." : "Discarded the plan." });
  const shop = () =>
    write("change_kitchen", { action: "list", plan_id }, { ...about, what: "the shopping" }).then(
      () => go("kitchen/list"),
      () => {},
    );
  return planContent(
    plan,
    mealControls,
    unlessWaiting(plan_id, [
      !kept && button("Keep it", keep, "primary"),
      plan.shortfall.length > 0 && button("List what it lacks", shop, kept ? "primary" : ""),
      button(kept ? "Take it off the calendar" : "Discard it", discard),
    ]),
  );
}

export function WeekView() {
  const answer = useReply("read_plans", {});
  const plans = answer.reply?.plans ?? [];
  const none = card(
    whenLoaded(answer, () => [
      heading("The week ahead"),
      empty("Nothing planned", "Plan some meals, and keep the plan."),
    ]),
  );
  const note = folded(
    "built in",
    "About the built-in dishes",
    el("p.soft", "A model wrote them, and no kitchen has tested them."),
  );
  return columns(
    plans.length ? plans.map((plan) => card(h(PlanOnPage, { plan, key: plan.plan_id }))) : none,
    card(h(Planner, null), note),
  );
}
