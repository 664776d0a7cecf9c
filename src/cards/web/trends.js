// Periods against the target, and micronutrients.

import { chart } from "./charts.js";
import { action, draw, el } from "./dom.js";
import { amount, counted, dayName, dayNumber, rangeName, signed, spaced, titled, whole } from "./format.js";
import {
  MACROS,
  NAMES,
  bar,
  choice,
  cutNotice,
  empty,
  figure,
  folded,
  heading,
  hueOf,
  section,
  spread,
  tag,
  watchedFigures,
} from "./parts.js";

/** @import { View } from "./host.js" */
/** @import { Results } from "./results.js" */
/** @typedef {Results["get_trends"]} Trends */
/** @typedef {"kcal" | (typeof MACROS)[number]} Nutrient */

/** @type {Partial<Record<Trends["by"], Intl.DateTimeFormatOptions>>} */
const LABELS = { month: { month: "short", year: "2-digit" }, year: { year: "numeric" } };

/**
 * @param {Trends} trends
 * @param {Nutrient} nutrient
 * @param {string} unit
 */
function periodsChart(trends, nutrient, unit) {
  const points = trends.periods.map((period, x) => {
    const label = dayName(period.from, LABELS[trends.by]);
    const value = period.days_logged ? (trends.by === "day" ? period.totals : period.average)?.[nutrient] : undefined;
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
    return empty(`No figure for ${NAMES[nutrient].toLowerCase()}`, "None of these foods has one.");
  const title = `${NAMES[nutrient]} a day`;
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

/**
 * Asks again with one more extra, and remembers it for the next range.
 * @param {View} view
 * @param {Trends} trends
 * @param {string} extra
 */
async function showWith(view, { from, to, by }, extra) {
  view.picked.include = [...new Set([view.input.include ?? [], view.picked.include ?? [], extra].flat())];
  showTrends(view, await view.host.call("get_trends", { ...view.input, from, to, by, include: view.picked.include }));
}

/**
 * @param {View} view
 * @param {Trends} trends
 */
function intakes(view, trends) {
  if (!trends.micronutrients)
    return el(
      "div",
      action(view, "Show micronutrients", () => showWith(view, trends, "micronutrients"), "small"),
    );
  const notable = trends.micronutrients.filter(({ verdict }) => verdict.startsWith("low") || verdict === "high");
  const others = trends.micronutrients.filter((intake) => !notable.includes(intake));
  return section(
    "Micronutrients a day",
    notable.length ? el(".meters.wide", notable.map(intakeRow)) : el("p", "None is known to be low or high."),
    folded("other nutrients", `${others.length} more`, el(".meters.wide", others.map(intakeRow))),
    el("p.soft", "Coverage is the share of your energy from foods that have a figure."),
  );
}

/**
 * @param {View} view
 * @param {Trends} trends
 */
export function showTrends(view, trends) {
  /** @type {Nutrient} */
  const nutrient = view.picked.nutrient ?? "kcal";
  const unit = nutrient === "kcal" ? "kcal" : "g";
  const gap = trends.targets?.[nutrient];
  const change = trends.compare?.change?.[nutrient];
  const choices = ["kcal", ...MACROS].map((key) =>
    choice(NAMES[key], key === nutrient, () => {
      view.picked.nutrient = key;
      showTrends(view, trends);
    }),
  );
  const lacksTargets =
    gap && !view.picked.include?.includes("period_targets") && !trends.periods.some((period) => period.targets);
  const top = heading(
    trends.food ? titled(trends.food.names.slice(0, 3).join(", ") || "No such food") : "Trends",
    rangeName(trends.from, trends.to),
    tag(`${trends.days_logged} of ${counted(trends.days, "day")}`),
  );
  if (!trends.days_logged) return draw(view.root, top, empty("Nothing logged in these days", "Try another range."));
  draw(
    view.root,
    top,
    el(".wrap", choices),
    el(
      ".figures",
      figure(
        "Daily average",
        whole(trends.average?.[nutrient]) + (trends.average?.incomplete?.includes(nutrient) ? "+" : ""),
        unit,
        `over ${counted(trends.average?.days_known?.[nutrient] ?? trends.days_averaged, "day")}`,
      ),
      trends.average && watchedFigures(trends.average),
      gap && [
        figure("Against target", signed(Math.round(gap.gap)), unit),
        figure("On target", amount(gap.days_on_target), `of ${counted(gap.days, "day")}`),
      ],
      trends.compare &&
        figure(
          "Change",
          signed(change && Math.round(change)),
          unit,
          `from ${rangeName(trends.compare.from, trends.compare.to)}`,
        ),
    ),
    el(".stack", periodsChart(trends, nutrient, unit)),
    trends.top_foods &&
      section(
        `Most ${spaced(trends.nutrient?.nutrient ?? "energy")} from`,
        trends.top_foods.map((food) => spread(titled(food.name), `${whole(food.amount_pct ?? food.kcal_pct)}%`)),
      ),
    intakes(view, trends),
    cutNotice(trends),
  );
  // The model does not ask for what only the chart needs. Without it the chart is still right.
  if (lacksTargets) showWith(view, trends, "period_targets").catch(() => {});
}
