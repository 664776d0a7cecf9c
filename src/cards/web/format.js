// Figures, dates and names as text.

export const WITH_WEEKDAY = /** @type {const} */ ({ weekday: "short", day: "numeric", month: "short" });

/**
 * Unknown is a dash, never a zero.
 * @param {number | undefined} value
 * @param {string} [unit]
 */
export function amount(value, unit) {
  if (value === undefined) return "–";
  return value.toLocaleString(undefined, { maximumFractionDigits: 3 }) + (unit ? `\u00a0${unit}` : "");
}

/**
 * @param {number | undefined} value
 * @param {string} [currency] A sign that is a word goes after the figure
 */
export function money(value, currency = "") {
  if (value === undefined) return "–";
  const figure = value.toLocaleString(undefined, { minimumFractionDigits: 2 });
  return /^\p{L}{2}/u.test(currency) ? `${figure}\u00a0${currency}` : currency + figure;
}

/**
 * @param {number | undefined} value
 * @param {string} [unit]
 */
export function signed(value, unit) {
  return (value && value > 0 ? "+" : "") + amount(value, unit).replace("-", "−");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${amount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * A diary date is the same day wherever the card is shown.
 * One in another year says which.
 * @param {string} date
 * @param {Intl.DateTimeFormatOptions} [parts]
 */
export function dayName(date, parts = { day: "numeric", month: "short" }) {
  const day = new Date(`${date}T00:00Z`);
  const year = parts.day && day.getUTCFullYear() !== new Date().getFullYear() ? "numeric" : undefined;
  return day.toLocaleDateString(undefined, { year, ...parts, timeZone: "UTC" });
}

/** @param {string} name */
export function titled(name) {
  return name.charAt(0).toUpperCase() + name.slice(1);
}

/**
 * For energy and grams that were worked out. What the user gave is shown by `amount`, as it was given.
 * @param {number | undefined} value
 * @param {string} [unit]
 */
export function whole(value, unit) {
  return amount(value && (Math.round(value) || 0), unit);
}

/**
 * @param {string} from
 * @param {string} to
 */
export function rangeName(from, to) {
  const full = /** @type {const} */ ({ dateStyle: "medium" });
  return `${dayName(from, from.slice(0, 4) === to.slice(0, 4) ? undefined : full)} – ${dayName(to, full)}`;
}

/** @param {string} date */
export function dayNumber(date) {
  return Date.parse(date) / 86_400_000;
}

/** @param {number} seconds */
export function durationText(seconds) {
  const parts = { h: Math.floor(seconds / 3600), min: Math.floor((seconds % 3600) / 60), s: seconds % 60 };
  return Object.entries(parts)
    .flatMap(([unit, count]) => (count ? amount(count, unit) : []))
    .join(" ");
}

/**
 * A distance that is a round number only of miles was given in them.
 * @param {number} metres
 */
export function distanceText(metres) {
  const miles = Math.round(metres / 16.09344) / 100;
  if (metres % 10 !== 0 && miles > 0 && Math.abs(miles * 1609.344 - metres) < 0.01) return amount(miles, "mi");
  return metres >= 1000 ? amount(metres / 1000, "km") : amount(metres, "m");
}

/** @param {string} key Such as pre_workout */
export function spaced(key) {
  return key.replaceAll("_", " ");
}

/**
 * An amount in the user's own unit.
 * @param {number} value
 * @param {string} unit
 */
export function portion(value, unit) {
  return unit === "whole" ? `× ${amount(value)}` : amount(value, spaced(unit));
}
