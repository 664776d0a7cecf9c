// Weigh-ins under their trend, and maintenance calories.

import { h } from "preact";
import { useState } from "preact/hooks";

import { action, useHost } from "./card.js";
import { chart } from "./charts.js";
import { el } from "./dom.js";
import { amount, counted, dayName, dayNumber, signed, spaced, titled, whole } from "./format.js";
import { cutNotice, empty, figure, folded, heading, section, spread } from "./parts.js";

/** @import { Child, Shown } from "./host.js" */
/** @import { Results } from "./results.js" */

/**
 * @param {string} label
 * @param {{ kcal?: number, workings?: string, missing?: string[] }} estimate
 * @param {string} note
 */
function estimatePanel(label, { kcal, workings, missing }, note) {
  const needs = missing && `Needs ${missing.join("; ").replaceAll("_cm", "").replaceAll("_", " ")}`;
  return el(
    ".panel.stack",
    figure(label, whole(kcal), "kcal a day", needs ?? note),
    workings && folded(label, "Workings", el("p.soft", workings)),
  );
}

/** @param {{ checkIn: NonNullable<Results["get_profile"]["goal"]>["check_in"] }} props */
export function CheckIn({ checkIn }) {
  const host = useHost();
  const [outcome, setOutcome] = useState(/** @type {string | undefined} */ (undefined));
  if (!checkIn?.due) return checkIn && el("p.soft", checkIn.reason);
  /** @param {string} answer */
  const reply = (answer) => async () => {
    const { say } = await host.write("set_targets", { check_in: answer });
    setOutcome(say);
    host.tell(`The user answered the check-in on its card. ${say}`);
  };
  const answers = [
    action(`Use ${amount(checkIn.kcal, "kcal")}`, reply("accept"), "primary"),
    action("Not this week", reply("skip")),
  ];
  return el(".notice.good", outcome ?? [el("b", "Weekly check-in"), el("span", checkIn.reason), el(".wrap", answers)]);
}

/** @param {NonNullable<Results["get_profile"]["measurements"]>[number]} series */
function seriesRow({ kind, latest, unit, change, since }) {
  return spread(titled(spaced(kind)), [
    since && el("span.soft", `${signed(change)} since ${dayName(since)} · `),
    amount(latest, unit),
  ]);
}

/** @param {NonNullable<Results["get_profile"]["blood_pressure"]>} pressure */
function pressureSection({ latest, latest_date: date, trend, average, history }) {
  const points = history.map((reading) => ({
    x: Date.parse(reading.at),
    label: dayName(reading.date),
    value: reading.systolic,
    dot: reading.diastolic,
    cells: [dayName(reading.date, { dateStyle: "medium" }), `${reading.systolic}/${reading.diastolic}`, reading.trend],
  }));
  return section(
    "Blood pressure",
    el(".figures", figure(`Latest, ${dayName(date)}`, latest), figure("That week", trend), figure("Average", average)),
    points.length > 1 && [
      chart({ title: "Blood pressure", unit: "mmHg", points, columns: ["Day", "Reading", "That week"] }),
      el("p.soft", "The line is the upper number, and the dots are the lower."),
    ],
  );
}

/** @param {Shown<Results["get_profile"]>} props */
export function WeightCard({ reply: profile }) {
  const { weight, targets, goal, measurements } = profile;
  const { best, observed, formula } = profile.maintenance;
  const { unit = "", history } = weight;
  /** @type {(label: string, text: string | undefined, value: string, unit?: string) => Child} */
  const weighed = (label, text, value, ownUnit = unit) => (text ? figure(label, text) : figure(label, value, ownUnit));
  const points = history.map(({ date, value, text, trend }) => ({
    x: dayNumber(date),
    label: dayName(date),
    value: trend,
    dot: value,
    cells: [dayName(date, { dateStyle: "medium" }), text ?? amount(value, unit), amount(trend, unit)],
  }));
  return [
    heading(
      "Weight",
      history.length > 0 &&
        `${counted(history.length, "weigh-in")} since ${dayName(history[0].date, { dateStyle: "medium" })}`,
    ),
    weight.latest_date &&
      el(
        ".figures",
        weighed("Trend", weight.trend_text, amount(weight.trend)),
        weighed("A week", weight.per_week_text, signed(weight.per_week)),
        weighed(`Latest, ${dayName(weight.latest_date)}`, weight.latest_text, amount(weight.latest)),
        targets.weight !== undefined &&
          weighed("Goal", targets.weight_text, amount(targets.weight), targets.weight_unit),
      ),
    points.length > 1
      ? chart({ title: "Weigh-ins and their trend", unit, points, columns: ["Day", "Weighed", "Trend"] })
      : empty(
          points.length ? "One weigh-in so far" : "No weigh-ins here",
          "Weigh in on a few mornings, and a trend appears.",
        ),
    goal && section("Goal", el("p", goal.say), h(CheckIn, { checkIn: goal.check_in })),
    profile.blood_pressure && pressureSection(profile.blood_pressure),
    measurements && section("Measurements", measurements.map(seriesRow)),
    section(
      "Maintenance",
      best.kcal !== undefined &&
        estimatePanel(
          "Best estimate",
          best,
          `${formula.missing && observed.missing ? "A rough guess, likely" : "Likely"} ${amount(best.low)} to ${amount(best.high)}`,
        ),
      el(
        ".pair",
        estimatePanel("From your diary", observed, `Likely ${amount(observed.low)} to ${amount(observed.high)}`),
        estimatePanel("By formula", formula, `${whole(formula.bmr, "kcal")} at rest`),
      ),
    ),
    cutNotice(profile),
  ];
}
