// A draft to confirm, or the read-back of what was logged.

import { action, afterPress, attempt, draw, el, tagged } from "./dom.js";
import { amount, dayName, spaced, titled, typedNumber, whole } from "./format.js";
import { heading, macroLine, spread, tag, totalsPanel } from "./parts.js";
import { withAmount, withReading } from "./redraft.js";
import { removeEntry } from "./replies.js";

/** @import { View } from "./host.js" */
/** @import { Entry, Redraft } from "./redraft.js" */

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

/**
 * @param {View} view
 * @param {Redraft} redraft
 */
async function redraftWith(view, { tool, args }) {
  const draft = await view.host.call(tool, args);
  view.input = args;
  view.picked.draft = draft;
  await afterPress();
  view.host.tell(
    `The user changed the meal on its card to ${summaryOf(draft)}. This is not logged yet; its staging_id is ${draft.staging_id}.`,
  );
  showEntry(view, draft);
}

/**
 * @param {View} view
 * @param {Entry} entry
 * @param {number} shown
 * @param {number} part
 */
function amountField(view, entry, shown, part) {
  const ingredient = entry.items[shown].ingredients[part];
  /** @param {number} value */
  const redraft = (value) => withAmount(view.input, entry, shown, part, value);
  if ((entry.log_state ?? "live") !== "live" || !redraft(1)) return amount(ingredient.amount, ingredient.unit);
  /** @param {{ target: HTMLInputElement }} event */
  const onchange = async ({ target }) => {
    const typed = typedNumber(target.value);
    const change = typed > 0 && redraft(typed);
    await attempt(view, async () => {
      if (!change) throw new Error(`“${target.value}” is not an amount. Write it like 1200 or 1.2.`);
      await redraftWith(view, change);
    });
    // If it was not taken, the field must not show what won't be logged.
    if (target.isConnected) target.value = String(ingredient.amount);
  };
  const label = `Amount of ${ingredient.name}, in ${ingredient.unit}`;
  return [
    tagged("input.amount", {
      inputmode: "decimal",
      value: ingredient.amount,
      "aria-label": label,
      "data-key": `${shown}.${part}`,
      onchange,
    }),
    el("span", ingredient.unit),
  ];
}

/**
 * @param {View} view
 * @param {Entry} entry
 * @param {number} shown
 */
function itemRow(view, entry, shown) {
  const item = entry.items[shown];
  const parts = item.ingredients.map(({ name, unit, grams, source }, part) =>
    el(
      ".wrap.soft",
      amountField(view, entry, shown, part),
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

/**
 * @param {View} view
 * @param {Entry} entry
 * @param {Entry["problems"][number]} problem
 */
function questionBox(view, entry, problem) {
  const { say } = view.host;
  const choices = problem.readings?.map(({ label, grams, kcal_per_100g }) => {
    const size = kcal_per_100g === undefined ? grams && whole(grams, "g") : `${whole(kcal_per_100g)} kcal/100\u00a0g`;
    const text = titled(label) + (size ? ` · ${size}` : "");
    const redraft = withReading(view.input, entry, problem, label);
    if (redraft) return action(view, text, () => redraftWith(view, redraft), "small");
    return say ? action(view, text, () => say(`${problem.question} ${label}`), "small") : tag(text);
  });
  // After its first sentence a message tells the model what to do.
  const [finding] = problem.message.split(/(?<=\.) (?=[A-Z])/);
  return el(
    `.notice.${entry.status === "blocked" ? "bad" : "warn"}`,
    el("div", el("b", problem.question ?? finding), problem.question && el("p.soft", finding)),
    choices && el(".wrap", choices),
  );
}

/**
 * @param {View} view
 * @param {Entry} seen
 */
async function commitDraft(view, seen) {
  // An amount typed just before the press has made a newer draft. Only questions that were on show are accepted.
  /** @type {Entry} */
  const draft = view.picked.draft ?? seen;
  const accept = draft.problems.map((problem) => problem.code);
  if (!accept.every((code) => seen.problems.some((problem) => problem.code === code))) return;
  const entry = await view.host.call("commit_log", {
    staging_id: draft.staging_id,
    accept,
    user_said: "Pressed “Log it” on the card",
  });
  view.host.tell(
    `The user pressed “Log it” on the card: ${summaryOf(entry)} is ${entry.log_id}, which is ${entry.log_state}. Do not log it again.`,
  );
  showEntry(view, entry);
}

/**
 * @param {View} view
 * @param {Entry} entry
 * @param {boolean} restore
 */
async function setRemoved(view, entry, restore) {
  const reply = await removeEntry(view.host, entry.log_id, restore);
  if (reply.status === "declined") return;
  view.host.tell(`On the card, the user has ${reply.status} ${entry.log_id}: ${summaryOf(entry)}.`);
  showEntry(view, { ...entry, log_state: restore ? "live" : "removed", day: reply.day ?? entry.day });
}

/**
 * @param {View} view
 * @param {Entry} entry
 */
function entryFooter(view, entry) {
  const { totals, remaining } = entry.day;
  const left =
    remaining?.kcal === undefined ? "" : `, ${whole(Math.abs(remaining.kcal))} ${remaining.kcal < 0 ? "over" : "left"}`;
  const day = el(
    "span.soft",
    `${entry.log_id ? "The day is at" : "Takes the day to"} ${whole(totals.kcal, "kcal")}${left}`,
  );
  if (entry.status === "blocked") return el("p.soft", "Nothing is logged until this is put right in the chat.");
  if (!entry.log_id)
    return el(
      ".spread",
      day,
      action(view, "Log it", () => commitDraft(view, entry), "primary.patient"),
    );
  if (entry.log_state === "superseded") return day;
  // Removing a correction does not bring back what it corrected, so there it is no undo.
  const label = entry.log_state === "removed" ? "Restore" : view.input.log_id ? "Remove entry" : "Undo";
  return el(
    ".spread",
    day,
    action(view, label, () => setRemoved(view, entry, entry.log_state === "removed")),
  );
}

/**
 * @param {View} view
 * @param {Entry} entry
 */
export function showEntry(view, entry) {
  view.picked.draft = entry;
  const badges = {
    blocked: tag("Needs fixing", "bad"),
    needs_answer: tag("Not logged yet", "warn"),
    ready: tag("Not logged yet", "warn"),
    committed: tag("Logged", "good"),
    live: tag("Logged", "good"),
    superseded: tag("Since corrected"),
    removed: tag("Removed"),
  };
  const when = `${dayName(entry.meal.date, { weekday: "long", day: "numeric", month: "long" })} · ${entry.eaten_at.slice(11, 16)}`;
  draw(
    view.root,
    heading(entry.meal.name, when, badges[entry.log_state ?? entry.status]),
    el(
      "ul.rows",
      entry.items.map((_, shown) => itemRow(view, entry, shown)),
    ),
    entry.problems.map((problem) => questionBox(view, entry, problem)),
    (entry.warnings ?? []).map((warning) => el("p.notice.bad", warning.message)),
    entry.unchecked && el("p.soft", `Not checked for allergens: ${entry.unchecked.join(", ")}`),
    entry.not_logged.length > 0 &&
      el("p.soft", `Not counted: ${entry.not_logged.map((words) => `“${words}”`).join(", ")}`),
    entry.day.limits?.map(
      ({ nutrient, left = 0, unit, per }) =>
        left < 0 &&
        el("p.notice.warn", `The ${spaced(nutrient)} limit for the ${per} is passed by ${amount(-left, unit)}.`),
    ),
    totalsPanel(entry.totals),
    entryFooter(view, entry),
  );
}
