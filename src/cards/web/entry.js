// A draft to confirm, or the read-back of what was logged. Its buttons send only ids that the server gave.

import { useState } from "preact/hooks";

import { action, useHost } from "./card.js";
import { el } from "./dom.js";
import { amount, dayName, spaced, titled, whole } from "./format.js";
import { heading, macroLine, spread, tag, totalsPanel } from "./parts.js";
import { problemText } from "./replies.js";

/** @import { Child, Host, Shown } from "./host.js" */
/** @import { Problem } from "./replies.js" */
/** @typedef {import("./results.js").Results["log_food"]} Entry */
/** @typedef {NonNullable<Problem["readings"]>[number]} Reading */

const SOURCES = {
  reference: "Food table",
  barcode: "Barcode",
  user_stated: "Your figures",
  imported: "Imported",
  llm_knowledge: "Model’s recall",
  llm_estimate: "Model’s guess",
};

/** @param {Entry} entry */
function summaryOf(entry) {
  const foods = entry.items.map((item) => item.name + (item.grams ? ` ${item.grams} g` : ""));
  return `${foods.join(", ")} (${entry.totals.kcal} kcal)`;
}

/** @param {Entry["items"][number]} item */
function itemRow(item) {
  const parts = item.ingredients.map(({ name, amount: given, unit, grams, source }) =>
    el(
      ".wrap.soft",
      el("span", amount(given, spaced(unit))),
      name !== item.name && el("span", name),
      grams !== undefined &&
        (unit !== "g" || item.fraction !== "1") &&
        el("span", `${item.fraction === "1" ? "=" : "eaten:"} ${whole(grams, "g")}`),
      source && tag(SOURCES[source], source.startsWith("llm") ? "warn" : ""),
      item.estimated && item.ingredients.length === 1 && tag("Estimated", "warn"),
    ),
  );
  const name = [
    el("b", titled(item.name)),
    item.fraction !== "1" && ` × ${item.fraction}`,
    item.estimated && parts.length > 1 && [" ", tag("Estimated", "warn")],
  ];
  return el("li.stack", spread(name, el("b", whole(item.totals.kcal, "kcal"))), parts, macroLine(item.totals));
}

/** @param {Reading} reading */
export function readingText({ label, grams, kcal_per_100g: energy }) {
  const size = energy === undefined ? grams && whole(grams, "g") : `${whole(energy)} kcal/100\u00a0g`;
  return titled(label) + (size ? ` · ${size}` : "");
}

/**
 * @param {Host} host
 * @param {string} label Of the button
 * @param {{ staging_id: string, accept?: string[], reading?: string }} args
 */
export async function commit(host, label, args) {
  const entry = await host.write("commit_log", { ...args, user_said: `Pressed “${label}”` });
  const outcome = entry.log_id
    ? `${entry.log_id}, which is ${entry.log_state}. Do not log it again`
    : `not logged yet, and its staging_id is ${entry.staging_id}`;
  host.tell(`The user pressed “${label}” on the card: ${summaryOf(entry)} is ${outcome}.`);
  return entry;
}

/**
 * @param {Host} host
 * @param {Entry} entry
 * @param {boolean} restore
 * @returns {Promise<Entry>}
 */
async function setRemoved(host, entry, restore) {
  const args = { id: entry.log_id, restore };
  let reply = await host.write("remove_entry", args);
  // The press was the confirmation.
  if (reply.confirm_token) reply = await host.write("remove_entry", { ...args, confirm_token: reply.confirm_token });
  if (reply.status === "declined") return entry;
  host.tell(`On the card, the user has ${reply.status} ${entry.log_id}: ${summaryOf(entry)}.`);
  return { ...entry, log_state: restore ? "live" : "removed", day: reply.day ?? entry.day };
}

/** @param {Entry} entry */
function dayLine({ log_id: id, day: { totals, remaining } }) {
  const left =
    remaining?.kcal === undefined ? "" : `, ${whole(Math.abs(remaining.kcal))} ${remaining.kcal < 0 ? "over" : "left"}`;
  return el("span.soft", `${id ? "The day is at" : "Takes the day to"} ${whole(totals.kcal, "kcal")}${left}`);
}

/**
 * Allergies, and limits that the entry passes.
 * @param {Entry} entry
 */
export function entryWarnings({ warnings, unchecked = [], day }) {
  const others = unchecked.filter((name) => !warnings?.some(({ food }) => food === name));
  return [
    warnings?.map(({ message }) => el("p.notice.bad", titled(message))),
    others.length > 0 &&
      el("p.soft", `What is in these is not known for sure, so check for allergens: ${others.join("; ")}`),
    day.limits?.map(
      ({ nutrient, left = 0, unit, per }) =>
        left < 0 &&
        el("p.notice.warn", `The ${spaced(nutrient)} limit for the ${per} is passed by ${amount(-left, unit)}.`),
    ),
  ];
}

/** @param {Entry} entry */
function badge({ log_state: state, status }) {
  return {
    blocked: tag("Needs fixing", "bad"),
    needs_answer: tag("Not logged yet", "warn"),
    ready: tag("Not logged yet", "warn"),
    committed: tag("Logged", "good"),
    live: tag("Logged", "good"),
    superseded: tag("Since corrected"),
    removed: tag("Removed"),
  }[state ?? status];
}

/** @param {Shown<Entry>} props */
export function EntryCard({ reply, input }) {
  const host = useHost();
  const [entry, setEntry] = useState(reply);
  const { staging_id, problems, status, log_state: state } = entry;
  /** @type {(problem: Problem, reading: Reading) => Child} */
  const answer = ({ question }, reading) => {
    const [text, { say }] = [readingText(reading), host];
    const choose = async () => setEntry(await commit(host, reading.label, { staging_id, reading: reading.id }));
    if (reading.id && status !== "blocked") return action(text, choose, "small");
    return say ? action(text, () => say(`${question} ${reading.label}`), "small") : tag(text);
  };
  /** @param {Problem} problem */
  const questionBox = (problem) =>
    el(
      `.notice.${status === "blocked" ? "bad" : "warn"}`,
      el("b", problemText(problem), problem.text && ` “${problem.text}”`),
      problem.readings &&
        el(
          ".wrap",
          problem.readings.map((reading) => answer(problem, reading)),
        ),
    );
  const logIt = async () =>
    setEntry(await commit(host, "Log it", { staging_id, accept: problems.map(({ code }) => code) }));
  // Removing a correction does not bring back what it corrected, so there it is no undo.
  const label = state === "removed" ? "Restore" : input.log_id ? "Remove entry" : "Undo";
  const press = entry.log_id
    ? state !== "superseded" && action(label, async () => setEntry(await setRemoved(host, entry, state === "removed")))
    : action("Log it", logIt, "primary");
  const day = dayName(entry.meal.date, { weekday: "long", day: "numeric", month: "long" });
  return [
    heading(entry.meal.name, `${day} · ${entry.eaten_at.slice(11, 16)}`, badge(entry)),
    el("ul.rows", entry.items.map(itemRow)),
    problems.map(questionBox),
    entryWarnings(entry),
    entry.not_logged.length > 0 &&
      el("p.soft", `Not counted: ${entry.not_logged.map((words) => `“${words}”`).join(", ")}`),
    totalsPanel(entry.totals),
    status === "blocked"
      ? el("p.soft", "Nothing is logged until this is put right in the chat.")
      : el(".spread", dayLine(entry), press),
  ];
}
