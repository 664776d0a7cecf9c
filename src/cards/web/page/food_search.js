// Finding a food: as the name is typed, by its barcode, or among packaged products online.

import { h } from "preact";
import { useRef, useState } from "preact/hooks";

import { button, useSettled } from "../card.js";
import { el, tagged } from "../dom.js";
import { amount, spaced, titled, whole } from "../format.js";
import { beside } from "../parts.js";
import { formField } from "./forms.js";
import { useLoad, whenLoaded } from "./live.js";
import { CAN_SCAN, Scanner } from "./scanner.js";
import { call, isOffered } from "./server.js";

/** @import { Child } from "../host.js" */
/** @typedef {import("../results.js").Results["find_foods"]["foods"][number]} Choice */

const BARCODE = /^[\d ]{8,18}$/;

/**
 * A whole row that is pressed.
 * @param {string} name
 * @param {string} detail
 * @param {number} kcal
 * @param {() => void} picked
 */
export function pickRow(name, detail, kcal, picked) {
  const onClick = (/** @type {MouseEvent} */ event) => event.detail < 2 && picked();
  const about = el("span", el("span.size", titled(name)), el("span.soft", detail));
  return el("li", tagged("button.pick", { type: "button", onClick }, about, el("span.soft", whole(kcal, "kcal"))));
}

/**
 * @param {Choice[]} foods
 * @param {(food: Choice) => void} picked
 */
export function foodRows(foods, picked) {
  const size = (/** @type {Choice} */ { amount: count, unit, grams }) =>
    amount(count, spaced(unit)) + (grams && !["g", "ml"].includes(unit) ? `, ${whole(grams, "g")}` : "");
  return el(
    "ul.picks",
    foods.map((food) => pickRow(food.name, size(food), food.kcal, () => picked(food))),
  );
}

/**
 * @param {string} query
 * @param {boolean} isOutside Open Food Facts is asked only when the user says so
 * @returns {Promise<{ foods: Choice[], doubts?: string[] }>}
 */
async function search(query, isOutside) {
  if (!isOutside) return query && !BARCODE.test(query) ? call("find_foods", { query }) : { foods: [] };
  const { foods } = await call("search_foods", BARCODE.test(query) ? { barcode: query } : { query, online: true });
  const found = foods.length ? await call("find_foods", { food_ids: foods.map(({ food_id }) => food_id) }) : undefined;
  return { foods: found?.foods ?? [], doubts: foods.length === 1 ? foods[0].doubts : undefined };
}

/** @param {{ picked: (food: Choice) => void, children?: Child }} props The children show while nothing is typed */
export function FoodSearch({ picked, children }) {
  const [typed, setTyped] = useState("");
  const [askedOutside, askOutside] = useState("");
  const [isScanning, setScanning] = useState(false);
  const query = useSettled(typed.trim());
  const [isBarcode, isOutside] = [BARCODE.test(query), !!query && askedOutside === query];
  const answer = useLoad([query, isOutside], () => search(query, isOutside), false);
  // The list for the letters before stays until the next has come.
  const shown = useRef(answer);
  if (answer.reply || answer.error || isOutside || !shown.current.reply?.foods.length) shown.current = answer;
  const pick = (/** @type {Choice} */ food) => {
    setTyped("");
    picked(food);
  };
  const scanned = (/** @type {string} */ barcode) => [setScanning(false), setTyped(barcode), askOutside(barcode)];
  const onSubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    if (BARCODE.test(typed)) askOutside(typed.trim());
  };
  const results = whenLoaded(query ? shown.current : {}, ({ foods, doubts }) => [
    doubts?.map((doubt) => el("p.notice.warn", titled(doubt))),
    foods.length ? foodRows(foods, pick) : (isOutside || !isBarcode) && el("p", "Nothing was found."),
    !isOutside &&
      isOffered("search_foods") &&
      el(
        "div",
        button(isBarcode ? "Look up this barcode" : "Search packaged products online", () => askOutside(query)),
      ),
  ]);
  const field = formField({ name: "query", label: "Food or barcode", type: "search", value: typed }, setTyped);
  return [
    tagged(
      "form.finder",
      { onSubmit },
      beside(field, CAN_SCAN && button(isScanning ? "Stop" : "Scan", () => setScanning(!isScanning))),
    ),
    isScanning && h(Scanner, { scanned }),
    el(".stack", typed.trim() ? results : children),
  ];
}
