// The kitchen's views: the week, the pantry, the list and costing.

import { showCart } from "../cart.js";
import { showCosting } from "../costing.js";
import { confirmedAction, draw, el } from "../dom.js";
import { dayName, money, rangeName, spaced, titled, whole } from "../format.js";
import { showPantry } from "../pantry.js";
import { beside, empty, figure, heading, section, showFailure, spread } from "../parts.js";
import { showPlan } from "../plan.js";
import { removeEntry } from "../replies.js";
import { shifted } from "./address.js";
import { MEAL_TYPES, form, optionsOf } from "./forms.js";

/** @import { View } from "../host.js" */
/** @import { Results } from "../results.js" */
/** @import { Field } from "./forms.js" */
/** @import { Layout, Page } from "./page.js" */

/** @type {Record<string, { min: number, max: number }>} */
const MEAL_SIZES = { Light: { min: 350, max: 450 }, Medium: { min: 550, max: 700 }, Large: { min: 800, max: 1000 } };
const KITCHEN_UNITS = optionsOf(["g", "kg", "ml", "l", "oz", "lb", "whole", "can", "pack"]);

/**
 * @param {View} view
 * @param {Results["get_day"]["planned"][]} days
 */
function showCalendar(view, days) {
  const meals = days.flatMap((planned) => planned ?? []);
  const row = (/** @type {(typeof meals)[number]} */ { id, name, date, meal_type, totals, eaten, warning }) => {
    const drop = async () => {
      await removeEntry(view.host, id);
      view.host.tell("");
    };
    const when = `${dayName(date, { weekday: "short", day: "numeric", month: "short" })}, ${spaced(meal_type)}`;
    const about = el(
      "div",
      el("b", titled(name)),
      el("p.soft", `${when} · ${eaten ? "eaten" : whole(totals.kcal, "kcal")}`),
      warning && el("p.notice.bad", warning),
    );
    return el("li", beside(about, !eaten && confirmedAction(view, "Drop", "Drop it?", drop, name)));
  };
  draw(
    view.root,
    heading("The week ahead"),
    meals.length ? el("ul.rows", meals.map(row)) : empty("Nothing planned", "Plan a meal or a week, and keep it."),
  );
}

/**
 * @param {Page} page
 * @param {View} view
 * @param {View} result
 * @param {Results["get_day"]} today
 */
function showPlanner(page, view, result, { targets, remaining }) {
  const sizes = Object.entries(MEAL_SIZES).map(([name, { min, max }]) => [name, `${name}, ${min}–${max} kcal`]);
  const hasTarget = targets.kcal !== undefined;
  /** @type {Field[]} */
  const fields = [
    { name: "days", label: "For", options: { 1: "Today", 3: "The next 3 days", 7: "The next 7 days" } },
    { name: "meal_types", label: "Meal", value: "dinner", options: MEAL_TYPES },
    {
      name: "size",
      label: "Size",
      isWide: true,
      value: (remaining.kcal ?? 0) > 0 ? "" : "Medium",
      options: { ...(hasTarget && { "": "From my targets" }), ...Object.fromEntries(sizes) },
    },
    { name: "members", label: "Housemates, by name", isWide: true },
  ];
  const planner = form(view, fields, "Plan", async ({ days, meal_types, size, members }) => {
    const isToday = days === "1";
    if (isToday && !size && (remaining.kcal ?? 0) <= 0)
      throw new Error("Nothing is left of today’s target. Choose a size.");
    const dates = !isToday && { from: shifted(page.today, 1), to: shifted(page.today, Number(days)) };
    const names = members.split(/\s*,\s*/).filter(Boolean);
    showPlan(
      result,
      await page.host.call("plan_meal", { ...dates, meal_types, kcal: MEAL_SIZES[size], members: names }),
    );
  });
  draw(view.root, heading("Plan"), planner);
}

/** @type {(page: Page) => Layout} */
export function weekView(page) {
  const [calendar, planner, result] = ["calendar", "planner", "plan"].map(page.card);
  const plannedOn = async (/** @type {number} */ ahead) =>
    (await page.host.call("get_day", { date: shifted(page.today, ahead) })).planned;
  page.watch(
    calendar,
    () => Promise.all([0, 1, 2, 3, 4, 5, 6, 7].map(plannedOn)),
    (days) => showCalendar(calendar, days),
  );
  page.host.call("get_day", {}).then(
    (today) => showPlanner(page, planner, result, today),
    (error) => showFailure(planner.root, error),
  );
  return { columns: [[planner.root, result.root], calendar.root] };
}

/** @type {(page: Page) => Layout} */
export function pantryView(page) {
  const [view, adding, spent] = ["pantry", "stocking", "spending"].map(page.card);
  const discard = (/** @type {{ name: string, food_id?: string }} */ { name, food_id }) => {
    const throwOut = async () => {
      await page.host.call("update_pantry", { changes: [{ action: "discard", food: name, food_id }] });
      page.host.tell("");
    };
    return confirmedAction(view, "Throw out", "All of it?", throwOut, name);
  };
  page.watch(
    view,
    () => page.host.call("get_pantry", {}),
    (pantry) => showPantry(view, pantry, discard),
  );
  page.watch(
    spent,
    async () => (await page.host.call("get_pantry", { include: ["spending"] })).spending,
    (spending) => spending && showSpending(spent, spending),
  );
  /** @type {Field[]} */
  const fields = [
    { name: "food", label: "Food", isRequired: true, isWide: true },
    { name: "amount", label: "Amount", type: "number", isRequired: true },
    { name: "unit", label: "Unit", options: KITCHEN_UNITS },
    { name: "price", label: "Price", type: "number" },
    { name: "expires", label: "Use by", type: "date" },
  ];
  const stocking = form(adding, fields, "Add to the pantry", async (change, { attemptId, clear }) => {
    await page.host.call("update_pantry", { changes: [{ action: "add", ...change }], request_id: attemptId });
    clear();
    page.host.tell("");
  });
  draw(adding.root, heading("Add"), stocking);
  return { columns: [view.root, [adding.root, spent.root]] };
}

/**
 * @param {View} view
 * @param {NonNullable<Results["get_pantry"]["spending"]>} spending
 */
function showSpending({ root }, { from, to, currency, spent, eaten, wasted, most_wasted: most, unpriced }) {
  draw(
    root,
    heading("Spending", rangeName(from, to)),
    el(".figures", figure("Spent", money(spent, currency)), figure("Eaten", money(eaten, currency)), figure("Wasted", money(wasted, currency))),
    most.length > 0 &&
      section(
        "Most wasted",
        most.map(({ name, cost }) => spread(titled(name), money(cost, currency))),
      ),
    unpriced && el("p.soft", `Left out for want of a price: ${unpriced.join("; ")}.`),
  );
}

/**
 * The user has asked for it themselves, so it needs no approving.
 * @param {View} view
 * @param {object} wanted
 */
export async function putOnList({ host }, wanted) {
  const { cart_id } = await host.call("shop", { action: "propose", ...wanted });
  const { confirm_token } = await host.call("shop", { action: "approve", cart_id });
  await host.call("shop", { action: "approve", cart_id, confirm_token });
  host.tell("");
}

/** @type {(page: Page) => Layout} */
export function listView(page) {
  const [view, adding] = ["list", "listing"].map(page.card);
  page.watch(
    view,
    () => page.host.call("shop", { action: "list" }),
    (list) => showCart(view, list),
  );
  /** @type {Field[]} */
  const fields = [
    { name: "food", label: "Food or anything else", isRequired: true, isWide: true },
    { name: "amount", label: "Amount", type: "number" },
    { name: "unit", label: "Unit", options: KITCHEN_UNITS },
  ];
  const listing = form(
    adding,
    fields,
    "Add to the list",
    async ({ food, amount: typed, unit }, { attemptId, clear }) => {
      await putOnList(adding, { items: [{ food, ...(typed && { amount: typed, unit }) }], request_id: attemptId });
      clear();
    },
  );
  draw(adding.root, heading("Add"), listing);
  return { columns: [view.root, adding.root] };
}

/** @type {(page: Page) => Layout} */
export function costingView(page) {
  const view = page.card("costing");
  const { recipe, servings } = page.settings;
  if (!recipe) showCosting(view, undefined, false);
  else
    page.host.call("cost_recipe", { food_id: recipe, scale_to: servings }).then(
      (costing) => showCosting(view, costing, false),
      (error) => showFailure(view.root, error),
    );
  return { columns: [view.root] };
}
