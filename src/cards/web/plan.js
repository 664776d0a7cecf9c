// A plan's dishes or a plate's portions, with the server's verdict.

import { h } from "preact";
import { useState } from "preact/hooks";

import { action, useHost } from "./card.js";
import { CartCard, sizeText } from "./cart.js";
import { el, tagged } from "./dom.js";
import { EntryCard, commit } from "./entry.js";
import { WITH_WEEKDAY, amount, counted, dayName, money, portion, spaced, titled, whole } from "./format.js";
import { empty, folded, heading, macroLine, section, spread, tag, totalsPanel } from "./parts.js";

/** @import { Child, Shown } from "./host.js" */
/** @import { Results } from "./results.js" */
/** @typedef {Omit<Results["plan_meal"], "now">} Plan */
/** @typedef {NonNullable<Plan["meals"]>[number]} PlannedMeal */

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
 * @param {{ ingredients?: { name: string, amount: number, unit: string }[], method?: string[] }} dish
 */
export function howToCook({ ingredients, method }) {
  return el(
    ".stack",
    el(
      "div",
      ingredients?.map((part) =>
        spread(titled(part.name), portion(Number(part.amount.toPrecision(part.amount < 100 ? 2 : 4)), part.unit)),
      ),
    ),
    method &&
      el(
        "ol",
        method.map((step) => el("li", step)),
      ),
  );
}

/**
 * @param {PlannedMeal} meal
 * @param {Child} controls
 */
function plannedRow(meal, controls) {
  const portions = meal.portions ?? [{ member: "You", servings: meal.servings, totals: meal.totals, verified: true }];
  const shares = portions.map(
    ({ member, servings, totals, verified }) =>
      `${titled(member)}: ${counted(servings, "serving")}, ${whole(totals.kcal, "kcal")}${verified ? "" : ", not verified"}`,
  );
  const making = [
    meal.cook_servings && counted(meal.cook_servings, "serving"),
    meal.minutes && amount(meal.minutes, "min"),
  ];
  return tagged(
    "li.stack",
    { key: meal.id },
    el(
      "div",
      el("p.aisle", `${dayName(meal.date, WITH_WEEKDAY)} · ${spaced(meal.meal_type)}`),
      spread(
        el("b", titled(meal.name)),
        meal.eaten
          ? tag("Eaten", "good")
          : !meal.cook_servings && tag(meal.leftover_of ? "Leftovers" : "Already cooked"),
      ),
      el("p.soft", shares.join(" · ")),
      macroLine(meal.totals),
    ),
    meal.warning && el("p.notice.bad", meal.warning),
    meal.ingredients && folded(meal.id, `What to cook: ${making.filter(Boolean).join(", ")}`, howToCook(meal)),
    !!controls && el(".wrap", controls),
  );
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

/** @param {Plan} plan */
function planNotes({
  at_hand: atHand,
  check_labels: labels,
  expiring,
  passed_over: passed,
  cost,
  cost_at_least: least,
  currency,
}) {
  const remarks = [
    (cost || least) && `The food costs ${least ? "at least " : ""}${money(cost ?? least, currency)}.`,
    atHand && `These are taken to be in the cupboard: ${atHand.join(", ")}.`,
    expiring &&
      `These may not keep until they are used, so freeze what you can: ${expiring.map(({ name }) => name).join("; ")}.`,
    ...(passed ?? []).map(({ dishes, reason }) => `Left out: ${dishes.slice(0, 5).join("; ")} (${reason}).`),
  ];
  return [
    labels && el("p.notice.warn", `Read the labels of: ${labels.join("; ")}.`),
    remarks.map((remark) => remark && el("p.soft", remark)).filter(Boolean),
  ];
}

/**
 * @param {Plan} plan
 * @param {(meal: PlannedMeal) => Child} mealControls
 * @param {Child[]} buttons
 */
export function planContent(plan, mealControls, buttons) {
  const isVerified = plan.status === "verified";
  const hasFood = plan.items.length > 0;
  const dishes = plan.meals?.length ? plan.meals : undefined;
  const checked = `Checked against your target, ${dishes ? "" : "stock, "}diet and allergies`;
  const toBuy = plan.shortfall.map((item) => spread(titled(item.name), sizeText(item)));
  return [
    heading(
      plan.kept ? "On the calendar" : dishes ? "Your plan" : "Your plate",
      isVerified ? checked : "The reasons are under the meals",
      isVerified ? tag("Verified", "good") : tag("Not verified", "warn"),
    ),
    hasFood || dishes
      ? [
          el("ul.rows", dishes?.map((meal) => plannedRow(meal, mealControls(meal))) ?? plan.items.map(portionRow)),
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
    toBuy.length > 0 &&
      (dishes
        ? folded(`to buy ${plan.plan_id}`, `${counted(toBuy.length, "thing")} to buy`, toBuy)
        : section("Buying this would close the gap", toBuy)),
    buttons.some(Boolean) && el(".wrap", buttons),
  ];
}

/** @param {Shown<Plan>} props */
export function PlanCard({ reply }) {
  const host = useHost();
  const [plan, setPlan] = useState(reply);
  const [successor, setSuccessor] = useState(/** @type {Child} */ (undefined));
  const { plan_id } = plan;
  /** @type {(args: object, what: string) => () => Promise<void>} */
  const change = (args, what) => async () => {
    const changed = await host.write("plan_meal", args);
    host.tell(`On the card, the user ${what}. ${changed.say}`);
    setPlan(changed);
  };
  const logIt = async () =>
    setSuccessor(h(EntryCard, { reply: await commit(host, "Log it", { staging_id: plan_id }), input: {} }));
  const propose = async () => {
    const cart = await host.write("shop", { action: "propose", plan_id, request_id: `card ${plan_id}` });
    host.tell(`The user put the shortfall of ${plan_id} in ${cart.cart_id}, which is not approved yet.`);
    setSuccessor(h(CartCard, { reply: cart, input: {} }));
  };
  const [isVerified, hasFood] = [plan.status === "verified", plan.items.length > 0];
  const canKeep = (hasFood || !!plan.meals?.length) && !plan.kept;
  return (
    successor ??
    planContent(plan, ({ id, name }) => action("Swap", change({ swap: id }, `swapped ${id}`), "small", name), [
      hasFood && action("Log it", logIt, isVerified ? "primary" : ""),
      canKeep && action("Keep it", change({ keep: plan_id }, `kept ${plan_id}`), hasFood ? "" : "primary"),
      plan.shortfall.length > 0 && action("Add to a cart", propose, isVerified ? "" : "primary"),
    ])
  );
}
