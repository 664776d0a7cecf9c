// Each exercise's progress and records, and the latest workouts.

import { useState } from "preact/hooks";

import { action, useExtra, useHost, usePicked } from "./card.js";
import { chart } from "./charts.js";
import { el } from "./dom.js";
import {
  WITH_WEEKDAY,
  amount,
  counted,
  dayName,
  dayNumber,
  distanceText,
  durationText,
  signed,
  titled,
  whole,
} from "./format.js";
import { choice, cutNotice, empty, figure, folded, heading, section, spread, tag } from "./parts.js";

/** @import { Shown } from "./host.js" */
/** @import { Results } from "./results.js" */
/** @typedef {Results["get_training"]} Training */

const EXERCISES_IN_VIEW = 8;
/** A trend has no more days than this, unless its exercise is asked for with dates. */
const LATEST_DAYS = 12;

/** @param {Training["workouts"][number]["sets"][number]} set */
function setText({ reps, weight, unit, distance_m: metres, seconds }) {
  const lift =
    weight === undefined
      ? reps !== undefined && counted(reps, "rep")
      : `${reps === undefined ? "" : `${reps}\u00a0×\u00a0`}${amount(weight, unit)}`;
  return [lift, metres && distanceText(metres), seconds && durationText(seconds)].filter(Boolean).join(" in ");
}

/**
 * Sets that are alike and in a row are said once.
 * @param {Training["workouts"][number]["sets"]} sets
 */
function setsText(sets) {
  /** @type {{ text: string, count: number }[]} */
  const runs = [];
  for (const set of sets) {
    const text = setText(set) + (set.warmup ? " to warm up" : "");
    if (runs.at(-1)?.text === text) runs[runs.length - 1].count++;
    else runs.push({ text, count: 1 });
  }
  return runs.map(({ text, count }) => (count > 1 ? `${count} sets of ${text}` : text)).join(", ");
}

/**
 * @param {Training["records"][number]} record
 * @param {boolean} isCut
 */
function progress({ exercise, unit = "", trend }, isCut) {
  const measures = /** @type {const} */ ([
    ["estimated_1rm", "Estimated one-rep max", unit],
    ["distance_m", "Distance", "m"],
    ["reps", "Reps", "reps"],
    ["seconds", "Time", "s"],
  ]);
  const measure = measures.find(([key]) => trend.filter((day) => key in day).length > 1);
  if (!measure) return el("p.soft", "A second day of this will show its progress.");
  const [key, title, shownIn] = measure;
  /** @type {(value: number, unit: string) => string} */
  const written = key === "distance_m" ? distanceText : key === "seconds" ? durationText : amount;
  const points = trend
    .filter((day) => key in day)
    .map((day) => ({
      x: dayNumber(day.date),
      label: dayName(day.date),
      value: day[key],
      dot: day[key],
      cells: [dayName(day.date), written(day[key] ?? 0, shownIn)],
    }));
  return section(
    `${title}, ${isCut ? `the last ${LATEST_DAYS} days` : "by day"}`,
    chart({ title: `${title} for ${exercise}`, unit: shownIn, height: 160, points, columns: ["Day", title] }),
  );
}

/** @param {Training["workouts"][number]} workout */
function workoutRow({ date, sets, volume, unit }) {
  const lines = [...new Set(sets.map((set) => set.exercise))].map((exercise) => {
    const own = sets.filter((set) => set.exercise === exercise);
    const isRecord = own.some((set) => set.flags.includes("personal_record"));
    return el("p.soft", `${titled(exercise)}: `, setsText(own), isRecord && [" ", tag("Record", "good")]);
  });
  return el(
    "li",
    spread(el("b", dayName(date, WITH_WEEKDAY)), volume !== undefined && `${whole(volume, unit)} lifted`),
    lines,
  );
}

/** @param {Shown<Training>} props */
export function TrainingCard({ reply: training, input }) {
  const host = useHost();
  const [picked, pick] = usePicked("exercise", "");
  const [pages, setPages] = useState(/** @type {Training[]} */ ([]));
  const { records } = training;
  const workouts = [training, ...pages].flatMap((page) => page.workouts);
  const earlierTo = (pages.at(-1) ?? training).earlier_to;
  const showEarlier = async () => setPages([...pages, await host.call("get_training", { ...input, to: earlierTo })]);
  const chosen = Math.max(
    0,
    records.findIndex(({ exercise }) => exercise === picked),
  );
  const record = records[chosen];
  const isCut = record?.trend.length === LATEST_DAYS;
  const wanted = isCut && input.from ? { ...input, exercise: record.exercise } : undefined;
  const own = useExtra("get_training", wanted, record?.sets).reply;
  const inFull = own?.records.find(({ exercise }) => exercise === record.exercise);
  if (!workouts.length)
    return [heading("Training"), empty("No sets in these days", "Tell Claude something like “bench 3x8 at 60 kg”.")];
  const choices = records.map(({ exercise }, at) => choice(titled(exercise), at === chosen, () => pick(exercise)));
  const inView = choices.filter((_, at) => at < EXERCISES_IN_VIEW || at === chosen);
  /**
   * @param {string} label
   * @param {Training["records"][number]["heaviest_set"]} set
   */
  const best = (label, set) =>
    set && figure(label, setText(set), "", set.date && dayName(set.date, { dateStyle: "medium" }));
  return [
    heading(
      "Training",
      `Last trained ${dayName(workouts[0].date, { weekday: "long", day: "numeric", month: "long" })}`,
    ),
    record && [
      el(
        ".stack",
        el(".wrap", inView),
        choices.length > inView.length &&
          folded(
            "exercises",
            "More exercises",
            el(
              ".wrap",
              choices.filter((other) => !inView.includes(other)),
            ),
          ),
      ),
      el(
        ".figures",
        record.estimated_1rm !== undefined &&
          figure(
            "One-rep max",
            amount(record.estimated_1rm),
            record.unit,
            record.estimated_1rm_change === undefined
              ? "estimated, all-time"
              : `estimated, all-time; ${signed(record.estimated_1rm_change)} in these dates`,
          ),
        best("Best ever", record.best_set),
        record.heaviest_set?.id !== record.best_set.id && best("Heaviest ever", record.heaviest_set),
        record.best_set_in_range?.id !== record.best_set.id && best("Best in these dates", record.best_set_in_range),
        figure("Working sets", amount(record.sets)),
      ),
      progress(inFull ?? record, isCut && !inFull),
    ],
    section(
      "Workouts",
      el("ul.rows", workouts.slice(0, 3).map(workoutRow)),
      workouts.length > 3 &&
        folded("workouts", `${workouts.length - 3} earlier`, el("ul.rows", workouts.slice(3).map(workoutRow))),
      earlierTo && el("div", action(`Show those up to ${dayName(earlierTo)}`, showEarlier, "small")),
    ),
    cutNotice(training),
  ];
}
