// Describes elements for Preact. A string is always text, so nothing that a user typed can become markup.

import { h } from "preact";

/** @import { Child } from "./host.js" */

const DIRECTION_MARKS = /[\u202a-\u202e\u2066-\u2069]/g;
const RIGHT_TO_LEFT = "\\u0590-\\u08ff\\u200f\\ufb1d-\\ufdff\\ufe70-\\ufefc";
const RIGHT_TO_LEFT_RUN = new RegExp(`[${RIGHT_TO_LEFT}](?:[${RIGHT_TO_LEFT}\\d %'"-]*[${RIGHT_TO_LEFT}])?`, "g");

/**
 * A name must not reorder the figures around it.
 * @param {string} text
 */
function isolated(text) {
  return text.replace(DIRECTION_MARKS, "").replace(RIGHT_TO_LEFT_RUN, "\u2067$&\u2069");
}

/**
 * @param {Child} child
 * @returns {Child}
 */
function withTextIsolated(child) {
  if (Array.isArray(child)) return child.map(withTextIsolated);
  return typeof child === "string" ? isolated(child) || null : child;
}

/**
 * @param {string} selector A tag with its classes: `p.soft`
 * @param {Record<string, any>} attributes
 * @param {Child[]} children
 */
export function tagged(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const named = classes.filter(Boolean).join(" ") || undefined;
  return h(tag || "div", { class: named, ...attributes }, ...children.map(withTextIsolated));
}

/**
 * @param {string} selector
 * @param {Child[]} children
 */
export function el(selector, ...children) {
  return tagged(selector, {}, ...children);
}
