// The day, with everything that can be done to it.

import { h } from "preact";

import { button, card } from "../card.js";
import { DayCard } from "../day.js";
import { el, tagged } from "../dom.js";
import { readingText } from "../entry.js";
import { dayName, titled, whole } from "../format.js";
import { beside, folded } from "../parts.js";
import { CheckIn } from "../weight.js";
import { openAdding } from "./add_food.js";
import { go, link, shifted } from "./address.js";
import { usePage } from "./context.js";
import { DraftEditor, MealEditor } from "./edit_entry.js";
import { DatePicker, FIRST_DATE, columns } from "./layout.js";
import { useLoad, whenLoaded } from "./live.js";
import { Glasses, Measuring } from "./measuring.js";
import { lastLogged } from "./ranges.js";
import { call, isOffered } from "./server.js";
import { logPlanned } from "./week_view.js";
import { useIsWaiting, write } from "./writes.js";

/** @import { Controls, Day, Pending } from "../day.js" */
/** @import { Child } from "../host.js" */
/** @import { Page } from "./context.js" */

/**
 * @param {string} date
 * @param {string} today
 */
function dayPicker(date, today) {
  // Today has no date in its address, so that a bookmark of it stays today.
  const picked = (/** @type {string} */ day) => go("day", { date: day === today ? undefined : day });
  /** @type {(label: string, sign: string, days: number) => Child} */
  const stepper = (label, sign, days) =>
    tagged("button", { type: "button", "aria-label": label, onClick: () => picked(shifted(date, days)) }, sign);
  const picker = h(DatePicker, { label: "Day", date, min: FIRST_DATE, max: shifted(today, 7), picked });
  const toToday = date !== today && button("Today", () => picked(today));
  return el(".controls", el(".wrap", stepper("Day before", "‹", -1), picker, stepper("Day after", "›", 1), toToday));
}

function welcome() {
  return el(
    ".notice",
    el("b", "This diary is empty"),
    el("span", "Press “Add food”, or tell Claude what you ate."),
    isOffered("tasks") && link("Bring your history from another app, or restore a backup", "settings/data"),
  );
}

/**
 * @param {Page} page
 * @param {Pending} draft
 */
function draftControls(page, { staging_id, foods, problems = [], is_blocked: isBlocked }) {
  const about = { what: foods, subject: staging_id };
  /** @type {(label: string, args: object) => () => unknown} */
  const commit = (label, args) => () =>
    write("commit_log", { ...args, staging_id, user_said: `Pressed “${label}”` }, about);
  const question = (/** @type {(typeof problems)[number]} */ { question: text, readings = [] }) => [
    text && el("span", text),
    el(
      ".wrap",
      readings.map(
        (reading) => reading.id && button(readingText(reading), commit(reading.label, { reading: reading.id })),
      ),
    ),
  ];
  const drop = () => write("take_back", { remove: [staging_id] }, { ...about, done: `Dropped ${foods}.` });
  const hasAnswers = problems.length > 0 && problems.every(({ readings }) => readings?.every(({ id }) => id));
  const accept = commit("Log it as it is", { accept: problems.map(({ code }) => code) });
  return [
    !isBlocked && problems.map(question),
    el(
      ".wrap",
      !isBlocked && [
        !hasAnswers && button("Log it as it is", accept, "primary", foods),
        button("Change", () => page.open("Change and log", h(DraftEditor, { staging_id })), "", foods),
      ],
      button("Drop it", drop, "", foods),
    ),
  ];
}

/**
 * @param {Page} page
 * @param {(subject: string) => boolean} isWaiting
 * @returns {Controls}
 */
function editingControls(page, isWaiting) {
  /** @type {(subject: string, controls: Child) => Child} */
  const unlessWaiting = (subject, controls) => (isWaiting(subject) ? el("span.soft", "Saving…") : controls);
  /** @type {(id: string, text: string) => unknown} */
  const remove = (id, text) =>
    write("take_back", { remove: [id] }, { what: `the removal of ${text}`, done: `Removed ${text}.`, subject: id });
  return {
    meal: (meal) =>
      el(
        ".wrap",
        button("Add", () => openAdding(page, { meal }), "small", meal.name),
        button("Edit", () => page.open(`Edit ${meal.name.toLowerCase()}`, h(MealEditor, { meal })), "small", meal.name),
      ),
    pending: (draft) => unlessWaiting(draft.staging_id, draftControls(page, draft)),
    planned: (meal) =>
      !meal.eaten &&
      unlessWaiting(
        meal.id,
        button("Log", () => logPlanned(meal, page.facts.today), "small", meal.name),
      ),
    measurement: ({ id }, text) =>
      unlessWaiting(
        id,
        button("Remove", () => remove(id, text), "small", text),
      ),
  };
}

/** @param {Day} day */
function removedSection({ removed = [] }) {
  const row = (/** @type {(typeof removed)[number]} */ { id, name, kcal }) =>
    beside(
      el("span.soft", titled(name), kcal !== undefined && ` · ${whole(kcal, "kcal")}`),
      button(
        "Restore",
        () => write("take_back", { restore: [id] }, { what: name, done: `Restored ${name}.` }),
        "small",
        name,
      ),
    );
  return removed.length > 0 && folded("removed", `${removed.length} removed`, el(".stack", removed.map(row)));
}

/** @param {string} date */
async function loadDay(date) {
  const day = await call("get_day", { date, include: ["removed", "warnings"] });
  const isDue = day.check_in_due && isOffered("get_profile");
  return {
    day,
    last: day.meals.length ? day.date : await lastLogged(),
    checkIn: isDue ? (await call("get_profile", {})).goal?.check_in : undefined,
  };
}

export function DayView() {
  const page = usePage();
  const date = page.settings.date ?? page.facts.today;
  const controls = editingControls(page, useIsWaiting());
  const content = whenLoaded(
    useLoad(date, () => loadDay(date)),
    ({ day, last, checkIn }) => {
      const older = last && last < day.date && link(`The last entry is on ${dayName(last)}`, "day", { date: last });
      const water = isOffered("log_measurement") && h(Glasses, { date });
      const nothing = last ? el(".empty", el("b", "Nothing logged"), older) : welcome();
      return [
        h(DayCard, {
          reply: day,
          input: {},
          controls: { ...controls, nothing, water, checkIn: h(CheckIn, { checkIn }) },
        }),
        removedSection(day),
      ];
    },
  );
  return [
    dayPicker(date, page.facts.today),
    columns(card(content), isOffered("log_measurement") && card(h(Measuring, { date }))),
  ];
}
