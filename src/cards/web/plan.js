// A plate's portions, with the server's verdict.

import { showCart } from "./cart.js";
import { action, draw, el } from "./dom.js";
import { showEntry } from "./entry.js";
import { amount, counted, dayName, money, titled, whole } from "./format.js";
import { beside, empty, folded, heading, macroLine, section, spread, tag, totalsPanel } from "./parts.js";

/** @import { View } from "./host.js" */
/** @import { Results } from "./results.js" */
/** @typedef {Results["plan_meal"]} Plan */

/** @param {Plan["items"][number]} portion */
function portionRow({ name, grams, about, weighed, cooked_g: cooked, from_raw_g: raw, totals }) {
  const how = [
    weighed !== "as stocked" && `Weighed ${weighed}`,
    about && !cooked && `about ${about}`,
    cooked && `about ${whole(cooked, "g")} cooked`,
    raw && `from ${whole(raw, "g")} uncooked`,
  ];
  return el(
    "li",
    spread(el("b", titled(name)), el("b", whole(grams, "g"))),
    el(".soft", spread(titled(how.filter(Boolean).join(", ")), whole(totals.kcal, "kcal"))),
    macroLine(totals),
  );
}

/**
 * @param {View} view
 * @param {NonNullable<Plan["meals"]>[number]} meal
 */
function plannedRow(view, meal) {
  const swap = async () => {
    const plan = await view.host.call("plan_meal", { swap: meal.id });
    view.host.tell(`The user swapped ${meal.id} on the card. ${plan.say}`);
    showPlan(view, plan);
  };
  const portions = meal.portions ?? [{ member: "You", servings: meal.servings, totals: meal.totals, verified: true }];
  const shares = portions.map(
    ({ member, servings, totals, verified }) =>
      `${member}: ${counted(servings, "serving")}, ${whole(totals.kcal, "kcal")}${verified ? "" : ", not verified"}`,
  );
  return el(
    "li",
    spread(el("b", titled(meal.name)), el("span.soft", `${dayName(meal.date)}, ${meal.meal_type.replace("_", "-")}`)),
    beside(
      el("p.soft", [!meal.cook_servings && "Already cooked", ...shares].filter(Boolean).join(" · ")),
      action(view, "Swap", swap, "small", meal.name),
    ),
    meal.ingredients &&
      folded(meal.id, "What to cook", [
        meal.ingredients.map((part) => spread(titled(part.name), `${part.amount} ${part.unit}`)),
        meal.method?.map((step) => el("p.soft", step)),
      ]),
  );
}

/**
 * @param {View} view
 * @param {Plan} plan
 */
async function keepPlan(view, plan) {
  const kept = await view.host.call("plan_meal", { keep: plan.plan_id });
  view.host.tell(`The user pressed “Keep it”, and ${plan.plan_id} is on the calendar.`);
  showPlan(view, kept);
}

/** @param {Plan["targets"][string] | undefined} range */
function aimText(range) {
  if (!range) return null;
  const { min, max } = range;
  return min === undefined
    ? `at most ${amount(max)}`
    : max === undefined
      ? `at least ${amount(min)}`
      : `aim ${amount(min)}–${amount(max)}`;
}

/**
 * @param {View} view
 * @param {Plan} plan
 */
async function logPlan(view, plan) {
  const input = {
    utterance: "I ate the plan",
    items: [{ said: "the plan", same_as: plan.plan_id }],
    request_id: `card ${plan.plan_id}`,
  };
  const entry = await view.host.call("log_food", input);
  const outcome = entry.log_id
    ? `it is logged as ${entry.log_id}. Do not log it again`
    : `its draft ${entry.staging_id} awaits their confirmation`;
  view.host.tell(`The user pressed “Log it” on ${plan.plan_id} (${entry.totals.kcal} kcal), and ${outcome}.`);
  showEntry({ ...view, input }, entry);
}

/**
 * @param {View} view
 * @param {Plan} plan
 */
async function proposeShortfall(view, plan) {
  const cart = await view.host.call("shop", {
    action: "propose",
    plan_id: plan.plan_id,
    request_id: `card ${plan.plan_id}`,
  });
  view.host.tell(`The user put the shortfall of ${plan.plan_id} in ${cart.cart_id}, which is not approved yet.`);
  if (view.host.openList) view.host.openList();
  else showCart(view, cart);
}

/** @param {Plan} plan */
function planNotes({ check_labels: labels, expiring, passed_over: passed, cost, cost_at_least: least, currency }) {
  const remarks = [
    (cost || least) && `The food costs ${least ? "at least " : ""}${money(cost ?? least, currency)}.`,
    expiring && `Not used up in time: ${expiring.map(({ name }) => name).join("; ")}.`,
    ...(passed ?? []).map(({ dishes, reason }) => `Left out: ${dishes.slice(0, 5).join("; ")} (${reason}).`),
  ];
  return [
    labels && el("p.notice.warn", `Read the labels of: ${labels.join("; ")}.`),
    remarks.map((remark) => remark && el("p.soft", remark)).filter(Boolean),
  ];
}

/**
 * @param {View} view
 * @param {Plan} plan
 */
export function showPlan(view, plan) {
  const isVerified = plan.status === "verified";
  const hasFood = plan.items.length > 0;
  const dishes = plan.meals?.length ? plan.meals : undefined;
  const buttons = [
    hasFood && action(view, "Log it", () => logPlan(view, plan), isVerified ? "primary" : ""),
    (hasFood || dishes) && !plan.kept && action(view, "Keep it", () => keepPlan(view, plan), hasFood ? "" : "primary"),
    plan.shortfall.length > 0 &&
      action(view, "Add to a cart", () => proposeShortfall(view, plan), isVerified ? "" : "primary"),
  ];
  draw(
    view.root,
    heading(
      dishes ? "Your plan" : "Your plate",
      isVerified
        ? `Checked against your target, ${dishes ? "" : "stock, "}diet and allergies`
        : "This does not meet your target",
      isVerified ? tag("Verified", "good") : tag("Closest", "warn"),
    ),
    hasFood || dishes
      ? [
          el("ul.rows", dishes ? dishes.map((meal) => plannedRow(view, meal)) : plan.items.map(portionRow)),
          hasFood && totalsPanel(plan.totals, (nutrient) => aimText(plan.targets[nutrient])),
          !isVerified &&
            el(
              "ul.notice.warn",
              plan.misses.map((miss) => el("li", titled(miss))),
            ),
        ]
      : empty("Nothing in stock fits", "Add what you have to the pantry, or buy what is below."),
    plan.caution && el("p.notice.warn", titled(plan.caution)),
    planNotes(plan),
    plan.shortfall.length > 0 &&
      section(
        dishes ? "To buy" : "Buying this would close the gap",
        plan.shortfall.map(({ name, grams, about }) =>
          spread(titled(name), el("b", about ?? whole(grams, "g"))),
        ),
      ),
    buttons.some(Boolean) && el(".wrap", buttons),
  );
}
