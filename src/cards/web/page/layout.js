// How a view's cards and pickers are laid out.

import { useEffect, useState } from "preact/hooks";

import { el, tagged } from "../dom.js";

/** @import { Child } from "../host.js" */

const DATE_PAUSE_MS = 500;
export const FIRST_DATE = "1990-01-01";

/** @param {Child[]} stacks Side by side where there is room */
export function columns(...stacks) {
  return el(
    ".columns",
    stacks.map((cards) => cards && el(".stack", cards)),
  );
}

/**
 * It waits for a whole date, since typing a year passes through 0002 and 0202.
 * @param {{ label: string, date: string, min: string, max: string, picked: (date: string) => void }} props
 */
export function DatePicker({ label, date, min, max, picked }) {
  const [typed, setTyped] = useState(/** @type {string | undefined} */ (undefined));
  useEffect(() => setTyped(undefined), [date]);
  useEffect(() => {
    if (!typed || typed < min || typed > max || typed.length > max.length) return;
    const timer = setTimeout(() => picked(typed), DATE_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const onInput = (/** @type {{ target: HTMLInputElement }} */ { target }) => setTyped(target.value);
  return el(
    "label.field",
    el("span", label),
    tagged("input", { type: "date", value: typed ?? date, min, max, onInput }),
  );
}
