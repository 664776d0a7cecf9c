// Stock, by how soon it has to be used.

import { draw, el } from "./dom.js";
import { counted, dayName, titled, whole } from "./format.js";
import { beside, cutNotice, empty, heading, section, spread, tag } from "./parts.js";

/** @import { Child, View } from "./host.js" */
/** @import { Results } from "./results.js" */

const SOON_DAYS = 2;

/**
 * @param {Results["get_pantry"]["stock"][number]} food
 * @param {Child} control
 */
function stockRow(
  { name, grams, about, expires, expires_is_guess: isGuess, days_left: days, lots, reserved_g },
  control,
) {
  const isSoon = days !== undefined && days <= SOON_DAYS;
  const when = expires && (isSoon && days >= 0 ? (["Today", "Tomorrow"][days] ?? `In ${days} days`) : dayName(expires));
  const dated = lots?.map(
    (lot) => `${whole(lot.grams, "g")} ${lot.expires ? `by ${dayName(lot.expires)}` : "undated"}`,
  );
  return el(
    "li",
    spread(
      [
        titled(name),
        when && [" ", tag(isGuess ? `~ ${when}` : when, isSoon ? (days < 0 && !isGuess ? "bad" : "warn") : "")],
      ],
      [about && el("span.soft", `${about} · `), el("b", whole(grams, "g"))],
    ),
    beside(
      el("p.soft", [...(dated ?? []), reserved_g && `${whole(reserved_g, "g")} reserved`].filter(Boolean).join(" · ")),
      control,
    ),
  );
}

/**
 * @param {View} view
 * @param {Results["get_pantry"]} pantry
 * @param {(food: { name: string, food_id?: string }) => Child} [control] Beside each food and batch
 */
export function showPantry({ root, input }, { stock, batches, spending, say, truncated }, control) {
  /** @param {Results["get_pantry"]["stock"][number]} food */
  const shelf = ({ days_left: days = Infinity, expires_is_guess: isGuess }) =>
    days < 0 && !isGuess ? "Past its date" : days <= SOON_DAYS ? "Use soon" : "In stock";
  const shelves = [...new Set(stock.map(shelf))];
  draw(
    root,
    heading("Pantry", stock.length > 0 && counted(stock.length, "food")),
    spending && el("p.notice", say),
    batches &&
      section(
        "Cooked",
        batches.map((batch) =>
          beside(
            spread(titled(batch.name), `${whole(batch.pct)}% left, until ${dayName(batch.expires)}`),
            control?.(batch),
          ),
        ),
      ),
    shelves.map((title) =>
      section(
        title,
        el(
          "ul.rows",
          stock.filter((food) => shelf(food) === title).map((food) => stockRow(food, control?.(food))),
        ),
      ),
    ),
    !stock.length &&
      !batches &&
      (input.query
        ? empty(`No “${input.query}” in stock`, "Try another name.")
        : empty("The pantry is empty", "Add what you have, and logging will keep it up to date.")),
    cutNotice({ truncated }),
  );
}
