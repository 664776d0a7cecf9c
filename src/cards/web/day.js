// One day against its targets.

import { el, tagged } from "./dom.js";
import { WITH_WEEKDAY, amount, dayName, portion, spaced, titled, whole } from "./format.js";
import {
  MACROS,
  NAMES,
  bar,
  beside,
  cutNotice,
  empty,
  heading,
  hueOf,
  section,
  spread,
  tag,
  figure,
  watchedIn,
} from "./parts.js";

/** @import { Child, Shown } from "./host.js" */
/** @import { Results } from "./results.js" */
/**
 * @typedef {Results["get_day"]} Day
 * @typedef {Day["meals"][number]} Meal
 * @typedef {Meal["logs"][number]} Log
 * @typedef {NonNullable<Day["pending"]>[number]} Pending
 *
 * @typedef {object} Controls What the dashboard puts beside each part
 * @property {(meal: Meal) => Child} [meal]
 * @property {(draft: Pending) => Child} [pending]
 * @property {(meal: NonNullable<Day["planned"]>[number]) => Child} [planned]
 * @property {(measurement: Day["measurements"][number], text: string) => Child} [measurement]
 * @property {Child} [nothing] In place of the hint for an empty day
 * @property {Child} [water]
 * @property {Child} [checkIn]
 */

const DIASTOLIC = "blood_pressure_diastolic";

/**
 * @param {number | undefined} remaining
 * @param {(value: number) => string} written
 */
function leftOrOver(remaining, written) {
  if (remaining === undefined) return false;
  // A half is rounded up in what was eaten, so it is rounded down in what is left.
  return remaining < 0
    ? `${written(-remaining)} over`
    : `${written(remaining % 1 === 0.5 ? remaining - 0.5 : remaining)} left`;
}

/**
 * @param {Day} day
 * @param {"protein_g" | "carbs_g" | "fat_g" | "fiber_g" | "water_ml" | "steps"} key
 */
function meter(day, key) {
  const isInOunces = key === "water_ml" && (day.water_fl_oz ?? day.targets.water_fl_oz) !== undefined;
  const [own, unit] = isInOunces ? /** @type {const} */ (["water_fl_oz", "fl oz"]) : [key, key.split("_")[1] ?? ""];
  const target = day.targets[own];
  const isEaten = own !== "water_ml" && own !== "water_fl_oz" && own !== "steps";
  const value = isEaten ? (day.meals.length ? day.totals[own] : 0) : (day[own] ?? (isInOunces ? 0 : undefined));
  if (
    target === undefined &&
    (!value || key === "fiber_g") &&
    !(MACROS.some((macro) => macro === key) && day.meals.length)
  )
    return null;
  const isIncomplete = day.totals.incomplete?.includes(key);
  return el(
    ".meter",
    spread(
      NAMES[key],
      el("b", whole(value) + (isIncomplete ? "+" : "") + (unit && value !== undefined ? `\u00a0${unit}` : "")),
    ),
    target !== undefined && [
      bar(value ?? 0, target, hueOf(key)),
      el("span.soft", [`of ${amount(target)}`, leftOrOver(day.remaining[own], whole)].filter(Boolean).join(" · ")),
    ],
    isIncomplete && el("span.soft", "Some foods have no figure"),
  );
}

/** @param {NonNullable<Day["limits"]>[number]} limit */
function limitMeter({ nutrient, unit, per, eaten, min, max, left, unknown_in: unknown }) {
  const bounds = [min !== undefined && `at least ${amount(min)}`, max !== undefined && `at most ${amount(max)}`];
  const scope = { week: "this week", meal: "the highest meal" }[per];
  const doubt = unknown && left === undefined && "some foods have no figure";
  return el(
    ".meter",
    spread(titled(spaced(nutrient)), el("b", `${amount(eaten)}${unknown ? "+" : ""}\u00a0${unit}`)),
    bar(eaten, max ?? min ?? eaten, (left ?? 0) < 0 ? "var(--warn)" : "var(--soft)"),
    el("span.soft", [...bounds, leftOrOver(left, amount), scope, doubt].filter(Boolean).join(" · ")),
  );
}

/**
 * In the user's own amount, where it has one.
 * @param {Log["items"][number]} item
 */
function itemText({ name, fraction, grams, estimated, ingredients: [only, ...others] }) {
  const given = portion(only.amount, only.unit) + (fraction === "1" ? "" : ` × ${fraction}`);
  const size = others.length ? grams !== undefined && whole(grams, "g") : given;
  return size ? `${name} ${estimated && (others.length || only.unit === "g") ? "~" : ""}${size}` : name;
}

/**
 * @param {Meal} meal
 * @param {Controls} controls
 */
function mealRow(meal, controls) {
  const title = [el("b", meal.name), el("span.soft", ` ${meal.logs[0]?.eaten_at.slice(11, 16) ?? ""}`)];
  const foods = el("p.soft", titled(meal.logs.flatMap((log) => log.items.map(itemText)).join(" · ")));
  const watched = watchedIn(meal.totals).map(({ name, unit, text }) => `${text}\u00a0${unit} ${name}`);
  const about = el("div", foods, watched.length > 0 && el("p.soft", el("b", watched.join(" · "))));
  return tagged(
    "li",
    { key: meal.id },
    spread(title, whole(meal.totals.kcal, "kcal")),
    beside(about, controls.meal?.(meal)),
  );
}

/**
 * @param {Pending} draft
 * @param {Controls} controls
 */
function pendingBox(draft, controls) {
  return el(
    ".notice.warn",
    spread(el("b", `Not logged yet${draft.from ? `, from ${draft.from}` : ""}`), whole(draft.kcal, "kcal")),
    el("span", titled(draft.foods), el("span.soft", ` · ${dayName(draft.date, WITH_WEEKDAY)}`)),
    draft.is_blocked && el("span.soft", "It has to be put right in the chat."),
    controls.pending?.(draft) ?? draft.problems?.map(({ question }) => question && el("span.soft", question)),
  );
}

/**
 * A blood pressure is stored as two readings of one moment.
 * @param {Day} day
 * @param {Day["measurements"][number]} measurement
 * @param {Controls} controls
 */
function measuredRow({ measurements }, measurement, controls) {
  const { kind, value, unit, pounds } = measurement;
  const next = measurements[measurements.indexOf(measurement) + 1];
  const [name, text] =
    next?.kind === DIASTOLIC
      ? ["blood pressure", `${value}/${amount(next.value, unit)}`]
      : [spaced(kind), amount(value, unit === kind ? "" : spaced(unit)) + (pounds ? ` ${amount(pounds, "lb")}` : "")];
  return beside(spread(titled(name), text), controls.measurement?.(measurement, `${name} ${text}`));
}

/** @param {Day["quality"]} quality */
function guesses({ kcal_pct_by_source: sources, kcal_pct_estimated: estimated }) {
  /** @type {[string, number | undefined][]} */
  const shares = [
    ["Amounts that were not weighed", estimated],
    ["Figures that Claude recalled", sources.llm_knowledge],
    ["Figures that Claude guessed", sources.llm_estimate],
  ];
  const rows = shares.map(
    ([label, share]) =>
      share !== undefined &&
      share > 0 &&
      el(".meter", spread(el("span.soft", label), el("span.soft", `${whole(share)}%`)), bar(share, 100, "var(--soft)")),
  );
  return rows.some(Boolean) && section("How much of the energy is estimated", rows);
}

/** @param {Shown<Day> & { controls?: Controls }} props */
export function DayCard({ reply: day, controls = {} }) {
  const { totals, targets, remaining } = day;
  const isOver = (remaining.kcal ?? 0) < 0;
  const energy = el(
    "span.hero",
    whole(totals.kcal),
    el("small", targets.kcal === undefined ? " kcal" : ` of ${amount(targets.kcal, "kcal")}`),
  );
  const measured = day.measurements.filter(
    ({ kind }) => kind !== DIASTOLIC && (controls.measurement || (kind !== "water" && kind !== "steps")),
  );
  const meters = /** @type {const} */ ([...MACROS, "fiber_g", "water_ml", "steps"]).map((key) => meter(day, key));
  const limited = day.limits?.filter(({ per }) => per === "day").map(({ nutrient }) => spaced(nutrient));
  const watched = watchedIn(totals)
    .filter(({ name }) => !limited?.includes(name))
    .map(({ name, text, unit }) => figure(titled(name), text, unit));
  return [
    heading(
      dayName(day.date, { weekday: "long" }),
      dayName(day.date, { dateStyle: "long" }),
      day.status && tag(`${titled(day.status)} day`, day.status === "partial" ? "warn" : "good"),
    ),
    el(
      ".stack",
      spread(
        energy,
        remaining.kcal !== undefined && tag(`${leftOrOver(remaining.kcal, whole)}`, isOver ? "warn" : "good"),
      ),
      targets.kcal !== undefined && bar(totals.kcal, targets.kcal, isOver ? "var(--warn)" : hueOf("kcal"), "thick"),
    ),
    meters.some(Boolean) && el(".meters", meters),
    controls.water,
    watched.length > 0 && el(".panel.figures", watched),
    day.limits && section("Limits", el(".meters", day.limits.map(limitMeter))),
    day.week && el("p.soft", `This week: ${whole(day.week.eaten)} of ${whole(day.week.budget, "kcal")}.`),
    day.planned?.map(({ warning }) => warning && el("p.notice.bad", warning)),
    day.warnings?.map(({ message }) => el("p.notice.bad", titled(message))),
    day.check_in_due && (controls.checkIn ?? el("p.soft", "A weekly check-in is due. Ask for it in the chat.")),
    day.pending?.map((draft) => pendingBox(draft, controls)),
    day.meals.length
      ? section(
          "Meals",
          el(
            "ul.rows",
            day.meals.map((meal) => mealRow(meal, controls)),
          ),
        )
      : day.status === "fast"
        ? empty("A fast", "This day counts as zero.")
        : (controls.nothing ?? empty("Nothing logged", "Say what you ate, and it will show here.")),
    day.planned &&
      section(
        "Planned",
        day.planned.map((meal) =>
          beside(
            spread(
              [titled(meal.name), el("span.soft", ` ${spaced(meal.meal_type)}`)],
              meal.eaten ? "Eaten" : whole(meal.totals.kcal, "kcal"),
            ),
            controls.planned?.(meal),
          ),
        ),
      ),
    measured.length > 0 &&
      section(
        "Measured",
        measured.map((measurement) => measuredRow(day, measurement, controls)),
      ),
    day.meals.length > 0 && guesses(day.quality),
    cutNotice(day),
  ];
}
