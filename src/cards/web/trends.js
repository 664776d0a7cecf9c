// Periods against the target, and micronutrients.

import { button, useExtra, usePicked } from "./card.js";
import { chart } from "./charts.js";
import { el } from "./dom.js";
import { amount, counted, dayName, dayNumber, rangeName, signed, spaced, titled, whole } from "./format.js";
import {
  MACROS,
  NAMES,
  bar,
  choice,
  cutNotice,
  empty,
  failed,
  figure,
  folded,
  heading,
  hueOf,
  loading,
  section,
  spread,
  tag,
  watchedIn,
} from "./parts.js";

/** @import { Shown } from "./host.js" */
/** @import { Results } from "./results.js" */
/** @typedef {Results["get_trends"]} Trends */
/** @typedef {{ key: string, name: string, unit: string }} Nutrient */

/** @type {Partial<Record<Trends["by"], Intl.DateTimeFormatOptions>>} */
const LABELS = { month: { month: "short", year: "2-digit" }, year: { year: "numeric" } };

/**
 * The type of totals does not list what a member watches.
 * @param {Record<string, any> | undefined} totals
 * @param {string} key
 * @returns {number | undefined}
 */
function figureIn(totals, key) {
  return totals?.[key];
}

/**
 * @param {Trends} trends
 * @param {Nutrient} nutrient
 */
function periodsChart(trends, { key: nutrient, name, unit }) {
  const points = trends.periods.map((period, x) => {
    const label = dayName(period.from, LABELS[trends.by]);
    const value = period.days_logged
      ? figureIn(trends.by === "day" ? period.totals : period.average, nutrient)
      : undefined;
    const days = dayNumber(period.to) - dayNumber(period.from) + 1;
    const isThin = period.days_logged > 0 && 2 * period.days_logged < days;
    const isPartial = period.status === "partial" || period.totals.incomplete?.includes(nutrient);
    const figure =
      whole(value, unit) + (isPartial ? "+" : "") + (isThin ? `, from ${period.days_logged} of ${days} days` : "");
    const goal = period.targets?.[nutrient];
    return {
      x,
      label,
      value,
      goal,
      isFaint: isPartial || isThin,
      cells: [label, period.days_logged ? figure : "Not logged"],
    };
  });
  if (points.every((point) => point.value === undefined))
    return empty(`No figure for ${name.toLowerCase()}`, "None of these foods has one.");
  const title = `${name} a day`;
  const notes = [
    trends.by !== "day" && `Each column is a ${trends.by}’s daily average.`,
    trends.days_missing > 0 && trends.by === "day" && "Gaps are days with nothing logged.",
    points.some((point) => point.isFaint) && "Pale columns are incomplete, or rest on under half of their days.",
  ];
  return [
    chart({
      title,
      unit,
      hue: hueOf(nutrient),
      isColumns: true,
      points,
      columns: [titled(trends.by), title],
    }),
    notes.some(Boolean) && el("p.soft", notes.filter(Boolean).join(" ")),
  ];
}

/** @param {NonNullable<Trends["micronutrients"]>[number]} intake */
function intakeRow({
  nutrient,
  unit,
  average,
  reference_intake: reference,
  upper_limit: limit,
  coverage_pct: coverage,
  from_supplements: supplements,
  borrowed_pct: borrowed,
  verdict: told,
}) {
  const verdict = told === "low_without_supplements" ? "low" : told;
  const tone = /** @type {const} */ ({ adequate: "good", low: "warn", high: "bad", inconclusive: "" })[verdict];
  const hue = { adequate: "var(--accent)", low: "var(--warn)", high: "var(--bad)", inconclusive: "var(--soft)" }[
    verdict
  ];
  const name = titled(nutrient.replaceAll("_", " ")).replace(
    /^(Vitamin )(.)/,
    (_, word, letter) => word + letter.toUpperCase(),
  );
  const isCap = verdict === "high" || reference === limit;
  const against = isCap ? `, limit ${amount(limit, unit)}` : ` of ${amount(reference, unit)}`;
  return el(
    ".meter",
    spread(
      name,
      tag(
        verdict === "inconclusive"
          ? "Too little data"
          : verdict === "adequate" && isCap
            ? "Within"
            : titled(told.replaceAll("_", " ")),
        tone,
      ),
    ),
    bar(average ?? 0, (isCap && limit) || reference, hue),
    el(
      "span.soft",
      amount(average) + against,
      !!supplements && ` · ${amount(supplements, unit)} from supplements`,
      coverage < 100 && ` · ${amount(coverage)}% coverage`,
      !!borrowed && ` · ${amount(borrowed)}% from similar foods`,
    ),
  );
}

/** @param {NonNullable<Trends["micronutrients"]>} micronutrients */
function intakes(micronutrients) {
  const notable = micronutrients.filter(({ verdict }) => verdict.startsWith("low") || verdict === "high");
  const others = micronutrients.filter((intake) => !notable.includes(intake));
  return section(
    "Micronutrients a day",
    notable.length ? el(".meters.wide", notable.map(intakeRow)) : el("p", "None is known to be low or high."),
    folded("other nutrients", `${others.length} more`, el(".meters.wide", others.map(intakeRow))),
    el("p.soft", "Coverage is the share of your energy from foods that have a figure."),
  );
}

/** @param {NonNullable<Trends["limits"]>[number]} limit */
function limitRow({ nutrient, unit, per = "day", min, max, ...counts }) {
  const weeks = (/** @type {string} */ status) => counts.weeks?.filter((week) => week.status === status).length;
  const [over, under, unknown] = {
    meal: [counts.meals_over, counts.meals_under, counts.meals_unknown],
    week: [weeks("over"), weeks("short"), weeks("unknown")],
  }[per] ?? [counts.days_over, counts.days_under, counts.days_unknown];
  const bounds = [
    min !== undefined && `at least ${amount(min, unit)}`,
    max !== undefined && `at most ${amount(max, unit)}`,
  ];
  const verdicts = [
    max !== undefined && `${counted(over ?? 0, per)} over`,
    min !== undefined && `${counted(under ?? 0, per)} short`,
    unknown && `${amount(unknown)} not known`,
  ];
  return spread(
    [titled(spaced(nutrient)), el("span.soft", ` ${bounds.filter(Boolean).join(", ")} a ${per}`)],
    verdicts.filter(Boolean).join(", "),
  );
}

/**
 * Energy, the macros, and what the member watches.
 * @param {Trends} trends
 * @returns {Nutrient[]}
 */
function nutrientsOf({ totals }) {
  const usual = ["kcal", ...MACROS].map((key) => ({ key, name: NAMES[key], unit: key === "kcal" ? key : "g" }));
  return [
    ...usual,
    ...watchedIn(totals).map(({ key, name, unit }) => ({ key, name: key === "kj" ? unit : titled(name), unit })),
  ];
}

/**
 * @param {Trends} trends
 * @param {Nutrient} nutrient
 */
function averages({ average, targets, compare, days_averaged: days }, { key, unit }) {
  const [gap, change] = [targets?.[key], figureIn(compare?.change, key)];
  const mean = whole(figureIn(average, key)) + (average?.incomplete?.includes(key) ? "+" : "");
  return el(
    ".figures",
    figure("Daily average", mean, unit, `over ${counted(average?.days_known?.[key] ?? days, "day")}`),
    gap && [
      figure("Against target", signed(Math.round(gap.gap)), unit),
      figure("On target", amount(gap.days_on_target), `of ${counted(gap.days, "day")}`),
    ],
    compare &&
      figure("Change", signed(change && Math.round(change)), unit, `from ${rangeName(compare.from, compare.to)}`),
  );
}

/** @param {Shown<Trends>} props */
export function TrendsCard({ reply, input }) {
  const [picked, pick] = usePicked("nutrient", "kcal");
  const [wantsIntakes, setWantsIntakes] = usePicked("micronutrients", false);
  // The model does not ask for what only the chart needs. Without it the chart is still right.
  const lacking = [
    reply.targets && !input.include?.includes("period_targets") && "period_targets",
    wantsIntakes && !reply.micronutrients && "micronutrients",
  ].filter(Boolean);
  const { from, to, by } = reply;
  const wanted = lacking.length
    ? { ...input, from, to, by, include: [input.include ?? [], lacking].flat() }
    : undefined;
  const extra = useExtra("get_trends", wanted, reply.totals.kcal);
  const trends = extra.reply ?? reply;
  const nutrients = nutrientsOf(trends);
  const nutrient = nutrients.find(({ key }) => key === picked) ?? nutrients[0];
  const top = heading(
    trends.food ? titled(trends.food.names.slice(0, 3).join(", ") || "No such food") : "Trends",
    rangeName(from, to),
    tag(`${trends.days_logged} of ${counted(trends.days, "day")}`),
  );
  if (!trends.days_logged) return [top, empty("Nothing logged in these days", "Try another range.")];
  const waiting = extra.error ? failed(extra.error) : loading();
  return [
    top,
    el(
      ".wrap",
      nutrients.map(({ key, name }) => choice(name, key === nutrient.key, () => pick(key))),
    ),
    averages(trends, nutrient),
    el(".stack", periodsChart(trends, nutrient)),
    trends.limits && section("Limits", trends.limits.map(limitRow)),
    trends.top_foods &&
      section(
        `Most ${spaced(trends.nutrient?.nutrient ?? "energy")} from`,
        trends.top_foods.map((food) => spread(titled(food.name), `${whole(food.amount_pct ?? food.kcal_pct)}%`)),
      ),
    trends.micronutrients
      ? intakes(trends.micronutrients)
      : el("div", wantsIntakes ? waiting : button("Show micronutrients", () => setWantsIntakes(true), "small")),
    cutNotice(trends),
  ];
}
