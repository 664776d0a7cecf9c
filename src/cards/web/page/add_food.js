// Building a meal of several foods, and logging it once.

import { h } from "preact";
import { useState } from "preact/hooks";

import { button, useSettled } from "../card.js";
import { el, tagged } from "../dom.js";
import { entryWarnings } from "../entry.js";
import { WITH_WEEKDAY, counted, dayName, spaced, whole } from "../format.js";
import { choice, macroLine, section } from "../parts.js";
import { shifted } from "./address.js";
import { amountRow, helpingOf, ingredientOf, removeButton } from "./amount_row.js";
import { usePage } from "./context.js";
import { FoodSearch, foodRows, pickRow } from "./food_search.js";
import { MEAL_TYPES, useSaving } from "./forms.js";
import { useLoad, useReply, whenLoaded } from "./live.js";
import { ownFiguresForm } from "./own_figures.js";
import { call } from "./server.js";
import { write } from "./writes.js";

/** @import { Results } from "../results.js" */
/** @import { Helping } from "./amount_row.js" */
/** @import { Page } from "./context.js" */
/** @import { Choice } from "./food_search.js" */
/**
 * @typedef {NonNullable<Results["find_foods"]["meals"]>[number]} EarlierMeal
 * @typedef {{ foods: (Helping & { nutrition?: object })[], copies: EarlierMeal[], type?: string }} Basket
 * @typedef {{ date: string, meal?: { id: string, name: string, type: string }, first?: Choice }} Start
 */

/**
 * @param {Page} page
 * @param {Omit<Start, "date">} [start]
 */
export function openAdding({ facts, settings, open }, start) {
  const date = settings.date ?? facts.today;
  const title = start?.meal ? `Add to ${start.meal.name.toLowerCase()}` : "Add food";
  open(title + (date === facts.today ? "" : `, ${dayName(date, WITH_WEEKDAY)}`), h(MealBuilder, { ...start, date }));
}

/**
 * A food that is picked again counts twice.
 * @param {Basket["foods"]} foods
 * @param {Choice} food
 */
function withFood(foods, food) {
  const same = foods.find(({ name, unit, amount }) => name === food.name && unit === food.unit && Number(amount) > 0);
  if (!same) return [...foods, helpingOf(food)];
  return foods.map((other) => (other === same ? { ...same, amount: Number(same.amount) + food.amount } : other));
}

/** @param {Basket} basket Its foods come first, so that they are the reply's first items */
function itemsOf({ foods, copies }) {
  const own = (/** @type {Basket["foods"][number]} */ { name, nutrition }) => nutrition && { food: name, nutrition };
  return [
    ...foods.map((food) => ({ ingredients: [{ ...ingredientOf(food), ...own(food) }] })),
    ...copies.map(({ meal_id }) => ({ same_as: meal_id })),
  ];
}

/**
 * @param {object} props
 * @param {string} props.date
 * @param {string} props.type
 * @param {(food: Choice) => void} props.picked
 * @param {(meal: EarlierMeal) => void} props.copied
 */
function Suggestions({ date, type, picked, copied }) {
  const { facts } = usePage();
  const titleOf = (/** @type {string | undefined} */ day) =>
    !day ? "Usual" : `${day === shifted(facts.today, -1) ? "Yesterday" : dayName(day, { weekday: "long" })}’s`;
  const row = (/** @type {EarlierMeal} */ meal) =>
    pickRow(`${titleOf(meal.date)} ${spaced(meal.type)}`, meal.foods, meal.kcal, () => copied(meal));
  return whenLoaded(useReply("find_foods", { date, meal_type: type }, false), ({ foods, meals = [] }) => {
    const own = meals.filter((meal) => meal.type === type).slice(0, 2);
    const others = meals.filter((meal) => !own.includes(meal));
    return [
      own.length > 0 && el("ul.picks", own.map(row)),
      foods.length
        ? section("Your foods", foodRows(foods, picked))
        : el("p.soft", "Type a food’s name. The foods that you log will be listed here."),
      others.length > 0 && section("Other meals to copy", el("ul.picks", others.map(row))),
    ];
  });
}

/**
 * @param {Basket} basket
 * @param {Results["enter_meal"] | undefined} preview
 * @param {(change: Partial<Basket>) => void} change
 */
function basketRows({ foods, copies }, preview, change) {
  const foodRow = (/** @type {Basket["foods"][number]} */ food, /** @type {number} */ at) => {
    const item = preview?.items[at];
    const size = item?.grams && !["g", "ml"].includes(food.unit) ? `${whole(item.grams, "g")} · ` : "";
    const changed = (/** @type {Partial<Helping>} */ typed) =>
      change({ foods: foods.map((other) => (other === food ? { ...food, ...typed } : other)) });
    const remove = removeButton(food.name, () => change({ foods: foods.filter((other) => other !== food) }));
    return el("li", amountRow(food, changed, item ? size + whole(item.totals.kcal, "kcal") : "…", remove));
  };
  const copyRow = (/** @type {EarlierMeal} */ meal) => {
    const remove = removeButton(meal.foods, () => change({ copies: copies.filter((other) => other !== meal) }));
    return el("li.beside", el("span", el("b.size", meal.foods), el("span.soft", whole(meal.kcal, "kcal"))), remove);
  };
  // The latest is on top, where it is seen without scrolling.
  return el(
    "ul.basket",
    [...copies.map(copyRow), ...foods.map(foodRow)].map((row, key) => Object.assign(row, { key })).reverse(),
  );
}

/** @param {Start} props */
function MealBuilder({ date, meal, first }) {
  const { facts, close } = usePage();
  const [basket, setBasket] = useState(/** @type {Basket} */ ({ foods: first ? [helpingOf(first)] : [], copies: [] }));
  const [ownFigures, setOwnFigures] = useState(/** @type {"quick" | "label" | undefined} */ (undefined));
  const change = (/** @type {Partial<Basket>} */ changed) => setBasket((latest) => ({ ...latest, ...changed }));
  const type = meal?.type ?? basket.type ?? basket.copies[0]?.type ?? facts.meal_type;
  const args = { items: itemsOf(basket), date, ...(meal ? { meal_id: meal.id } : { meal_type: type }) };
  const isSettled = useSettled(basket) === basket && args.items.length > 0;
  const { reply: preview } = useLoad(
    [isSettled, args],
    async () => (isSettled ? call("enter_meal", { ...args, preview: true }) : undefined),
    false,
  );
  const { isSaving, accept, notice, save } = useSaving(basket, (path) => basket.foods[Number(path.match(/\d+/))]?.name);
  /** @param {SubmitEvent} event */
  const onSubmit = async (event) => {
    event.preventDefault();
    if (await save(() => write("enter_meal", { ...args, accept }, { what: `your ${spaced(type)}` }))) close();
  };
  const picked = (/** @type {Choice} */ food) => change({ foods: withFood(basket.foods, food) });
  const copied = (/** @type {EarlierMeal} */ earlier) =>
    change({ copies: [...basket.copies.filter(({ meal_id }) => meal_id !== earlier.meal_id), earlier] });
  const finder = h(
    FoodSearch,
    { picked },
    el(
      ".wrap",
      button("Quick calories", () => setOwnFigures("quick")),
      button("From a label", () => setOwnFigures("label")),
    ),
    h(Suggestions, { date, type: meal?.type ?? basket.type ?? facts.meal_type, picked, copied }),
  );
  const figuresForm = ownFiguresForm(ownFigures === "label", (food) => {
    if (food) change({ foods: [...basket.foods, food] });
    setOwnFigures(undefined);
  });
  const types = Object.entries(MEAL_TYPES).map(([key, label]) =>
    choice(label, key === type, () => change({ type: key })),
  );
  const what = basket.copies.length ? spaced(type) : counted(basket.foods.length, "food");
  const verb = accept ? "Yes, log it" : `Log ${what}${preview ? ` · ${whole(preview.totals.kcal, "kcal")}` : ""}`;
  return [
    el(
      ".sheet.tall",
      !meal && tagged(".segments", { role: "group", "aria-label": "Meal" }, types),
      ownFigures ? figuresForm : finder,
    ),
    args.items.length > 0 &&
      !ownFigures &&
      tagged(
        "form.tray",
        { onSubmit },
        basketRows(basket, preview, change),
        preview && [macroLine(preview.totals), entryWarnings(preview)],
        notice,
        tagged("button.primary", { disabled: isSaving }, isSaving ? "Saving…" : verb),
      ),
  ];
}
