// The view and its dates live in the address, after the #, so that reload, Back and bookmarks work.

import { useEffect, useState } from "preact/hooks";

import { tagged } from "../dom.js";

/** @import { Child } from "../host.js" */
/** @typedef {Record<string, string | undefined>} Settings */

export function here() {
  const [path, query] = location.hash.slice(1).split("?");
  /** @type {Settings} */
  const settings = Object.fromEntries(new URLSearchParams(query));
  // A date that was mistyped in the address falls back to the usual one.
  for (const name of ["date", "from", "to"]) if (Number.isNaN(Date.parse(settings[name] ?? ""))) delete settings[name];
  return { path: path || "day", settings };
}

export function useAddress() {
  const [address, setAddress] = useState(here);
  useEffect(() => addEventListener("hashchange", () => setAddress(here())), []);
  return address;
}

/**
 * @param {string} path
 * @param {Settings} [settings]
 */
export function addressOf(path, settings = {}) {
  const query = new URLSearchParams(
    Object.entries(settings).flatMap(([name, value]) => (value ? [[name, value]] : [])),
  );
  return `#${path}${query.size ? `?${query}` : ""}`;
}

/**
 * @param {string} path
 * @param {Settings} [settings]
 */
export function go(path, settings) {
  location.hash = addressOf(path, settings);
}

/**
 * @param {Child} label
 * @param {string} path
 * @param {Settings} [settings]
 */
export function link(label, path, settings) {
  return tagged("a", { href: addressOf(path, settings) }, label);
}

/**
 * @param {string} date
 * @param {number} days
 */
export function shifted(date, days) {
  return new Date(Date.parse(date) + days * 86_400_000).toISOString().slice(0, 10);
}
