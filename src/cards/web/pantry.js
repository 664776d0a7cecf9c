// Stock, by how soon it has to be used.

import { el, tagged } from "./dom.js";
import { counted, dayName, titled, whole } from "./format.js";
import { beside, cutNotice, empty, heading, section, spread, tag } from "./parts.js";

/** @import { Child, Shown } from "./host.js" */
/** @import { Results } from "./results.js" */
/**
 * @typedef {Results["get_pantry"]["stock"][number]} Stock
 * @typedef {NonNullable<Stock["lots"]>[number]} Lot
 * @typedef {NonNullable<Results["get_pantry"]["batches"]>[number]} Batch
 * @typedef {{ lot: (food: string, lot: Lot) => Child, batch: (batch: Batch) => Child }} Controls Beside each
 */

const SOON_DAYS = 2;

/**
 * @param {Stock} food
 * @param {Controls} [controls]
 */
function stockRow(food, controls) {
  const { name, grams, about, expires, expires_is_guess: isGuess, days_left: days, lots, place, reserved_g } = food;
  const isSoon = days !== undefined && days <= SOON_DAYS;
  const when = expires && (isSoon && days >= 0 ? (["Today", "Tomorrow"][days] ?? `In ${days} days`) : dayName(expires));
  const tone = isSoon ? (days < 0 && !isGuess ? "bad" : "warn") : "";
  const notes = [about, place, reserved_g && `${whole(reserved_g, "g")} reserved`].filter(Boolean).join(" · ");
  const title = [titled(name), when && [" ", tag(isGuess ? `${when}, at a guess` : when, tone)]];
  const summary = el("div", spread(title, el("b", whole(grams, "g"))), el("p.soft", titled(notes)));
  /** @param {Lot} lot */
  const lotRow = (lot) => {
    const facts = [`${whole(lot.grams, "g")} ${lot.expires ? `by ${dayName(lot.expires)}` : "undated"}`, lot.place];
    return beside(el("p.soft", facts.filter(Boolean).join(" · ")), controls?.lot(name, lot));
  };
  return tagged("li", { key: name }, beside(summary, !lots && controls?.lot(name, food)), lots?.map(lotRow));
}

/** @param {Shown<Results["get_pantry"]> & { controls?: Controls }} props */
export function PantryCard({ reply: { stock, batches, spending, say, truncated }, input, controls }) {
  /** @param {Stock} food */
  const shelf = ({ days_left: days = Infinity, expires_is_guess: isGuess }) =>
    days < 0 && !isGuess ? "Past its date" : days <= SOON_DAYS ? "Use soon" : "In stock";
  const shelves = [...new Set(stock.map(shelf))];
  return [
    heading("Pantry", stock.length > 0 && counted(stock.length, "food")),
    spending && el("p.notice", say),
    batches &&
      section(
        "Cooked",
        batches.map((batch) =>
          beside(
            spread(
              titled(batch.name),
              `${batch.servings === undefined ? `${whole(batch.pct)}%` : counted(batch.servings, "serving")} left, until ${dayName(batch.expires)}`,
            ),
            controls?.batch(batch),
          ),
        ),
      ),
    shelves.map((title) =>
      section(
        title,
        el(
          "ul.rows",
          stock.filter((food) => shelf(food) === title).map((food) => stockRow(food, controls)),
        ),
      ),
    ),
    !stock.length &&
      !batches &&
      (input.query
        ? empty(`No “${input.query}” in stock`, "Try another name.")
        : empty("The pantry is empty", "Add what you have, and logging will keep it up to date.")),
    cutNotice({ truncated }),
  ];
}
