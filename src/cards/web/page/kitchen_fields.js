// What the list's and the pantry's forms share.

import { optionsOf } from "./forms.js";
import { write } from "./writes.js";

/** @import { Arguments } from "../host.js" */
/** @import { Field } from "./forms.js" */

const UNITS = ["pack", "whole", "g", "kg", "ml", "l", "oz", "lb", "can"];

/** @type {Field} */
export const USE_BY = { name: "expires", label: "Use by", type: "date" };
/** @type {Field} */
export const PLACE = {
  name: "place",
  label: "Kept in",
  options: { "": "Its usual place", ...optionsOf(["cupboard", "fridge", "freezer"]) },
};

/**
 * @param {number} [grams] To start from
 * @returns {Field[]}
 */
export function amountFields(grams) {
  return [
    { name: "amount", label: "Amount", type: "number", value: grams },
    { name: "unit", label: "Unit", options: optionsOf(UNITS), value: grams ? "g" : "pack" },
  ];
}

/**
 * @param {string | undefined} currency
 * @returns {Field}
 */
export function priceField(currency) {
  return { name: "price", label: currency ? `Price, ${currency}` : "Price", type: "money" };
}

/**
 * @param {string} what Also the row on show that it is about
 * @param {Arguments} change
 */
export function changeKitchen(what, change) {
  return write("change_kitchen", change, { what, subject: what });
}
