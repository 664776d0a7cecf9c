// A calculator whose every result comes from the server.

import { useState } from "preact/hooks";

import { action, button, useExtra, useHost, useSettled } from "./card.js";
import { el, tagged } from "./dom.js";
import { amount, money, titled } from "./format.js";
import { figure, heading, section, spread, tag } from "./parts.js";
import { Refusal, messageOf } from "./replies.js";

/** @import { Arguments, Shown } from "./host.js" */
/** @import { Results } from "./results.js" */
/** @typedef {Results["cost_recipe"]} Costing */

/** @type {Record<string, string>} */
const LINE_FIELDS = {
  amount: "Used",
  unit: "Unit",
  waste_pct: "Waste %",
  price: "Pack price",
  pack_amount: "Pack size",
  pack_unit: "Pack unit",
};
const ORIGINS = { price_book: "From your price book", app: "Typed here", model: "From the chat: check them" };

/**
 * A blank is absent. The server reads a number as it was typed, and says if it cannot.
 * @param {string} label
 * @param {Arguments} values
 * @param {string} key
 * @param {(values: Arguments) => void} changed
 */
function field(label, values, key, changed) {
  const inputmode = key === "name" || key.endsWith("unit") ? "text" : "decimal";
  /** @param {{ target: HTMLInputElement }} event */
  const onInput = ({ target }) => changed({ ...values, [key]: target.value || undefined });
  return el("label.field", el("span", label), tagged("input", { inputmode, value: values[key] ?? "", onInput }));
}

/** @param {Costing} costing */
function costingText({
  ingredients,
  servings,
  overhead_per_serving: overhead,
  batch_cost,
  per_serving,
  sale_price,
  margin_pct,
  markup_pct,
}) {
  const lines = ingredients.map(
    (line) =>
      `${line.name}: ${line.amount} ${line.unit} at ${line.price ?? 0} for ${line.pack_amount ?? line.amount} ${line.pack_unit ?? line.unit}, ${line.waste_pct ?? 0}% waste = ${line.cost}`,
  );
  const pricing =
    sale_price === undefined ? "" : ` Sale price ${sale_price}, margin ${margin_pct}%, markup ${markup_pct}%.`;
  return `Use these numbers from the cost calculator.\n${lines.join("\n")}\nIngredients ${batch_cost} for ${servings} servings; ${per_serving} a serving with ${overhead ?? 0} overhead.${pricing}`;
}

/**
 * @param {unknown} error
 * @param {Arguments[]} lines
 */
function faultText(error, lines) {
  const [, at, key] = (error instanceof Refusal && error.field?.split(/\W+/)) || [];
  return (key ? `${lines[Number(at)]?.name}, ${LINE_FIELDS[key]?.toLowerCase() ?? key}: ` : "") + messageOf(error);
}

/** @param {Costing} costing */
function results(costing) {
  if (costing.missing_prices)
    return el("p.notice", `There is no total until these have a price: ${costing.missing_prices.join(", ")}.`);
  return [
    costing.remarks?.map((remark) => el("p.notice.warn", `${titled(remark)}.`)),
    el(
      ".panel.figures",
      figure("Ingredients", money(costing.batch_cost)),
      figure("Cost a serving", money(costing.per_serving)),
      costing.sale_price !== undefined && [
        figure("Sell for", money(costing.sale_price)),
        figure("Profit each", money(costing.profit_per_serving), "", `${amount(costing.markup_pct)}% markup`),
      ],
    ),
  ];
}

/**
 * @param {Arguments} line
 * @param {number} at
 * @param {Costing["ingredients"][number] | undefined} costed
 * @param {(replacements: Arguments[]) => void} replace
 */
function lineRow(line, at, costed, replace) {
  const changed = (/** @type {Arguments} */ values) => replace([values]);
  const share = costed?.share_pct !== undefined && el("span.soft", ` ${amount(costed.share_pct)}%`);
  const remove = button("Remove", () => replace([]), "small", `ingredient ${at + 1}`);
  return el(
    "li",
    tagged(
      ".stack",
      { role: "group", "aria-label": `Ingredient ${at + 1}` },
      el(".line", field("Ingredient", line, "name", changed), el("span", el("b", money(costed?.cost)), share), remove),
      el(
        ".fields.six",
        Object.entries(LINE_FIELDS).map(([key, label]) => field(label, line, key, changed)),
      ),
    ),
  );
}

/**
 * What the fields start from.
 * @param {Costing | undefined} costing
 * @param {Arguments} input
 * @returns {Arguments & { ingredients: Arguments[] }}
 */
function inputsOf(costing, input) {
  const typed = (/** @type {object} */ line) =>
    Object.fromEntries(Object.entries(line).filter(([key]) => key === "name" || key in LINE_FIELDS));
  return {
    servings: costing?.servings ?? 1,
    overhead_per_serving: costing?.overhead_per_serving,
    ...(input.sale_price
      ? { sale_price: costing?.sale_price }
      : { margin_pct: input.margin_pct ?? costing?.margin_pct }),
    ingredients: costing?.ingredients.map(typed) ?? [{ unit: "g" }],
  };
}

/** @param {Shown<Costing | undefined> & { isInChat?: boolean }} props With no reply it starts blank */
export function Calculator({ reply: given, input, isInChat = true }) {
  const host = useHost();
  const [first] = useState(() => inputsOf(given, input));
  const [inputs, setInputs] = useState(first);
  const [sent, setSent] = useState(/** @type {object | undefined} */ (undefined));
  const lines = inputs.ingredients;
  const isWhole = lines.length > 0 && lines.every((line) => line.name && line.amount && line.unit);
  const isAsked = useSettled(inputs) === inputs && inputs !== first && isWhole;
  const answer = useExtra("cost_recipe", isAsked ? /** @type {object} */ (inputs) : undefined);
  const costing = inputs === first ? given : answer.reply;
  const pricesOf = (/** @type {typeof first} */ { ingredients }) => ingredients.map(({ price }) => price).join();
  // Moving the slider does not make the model's prices the user's.
  const origin = (pricesOf(inputs) === pricesOf(first) && given?.inputs_from) || costing?.inputs_from;
  const margin = inputs.margin_pct ?? costing?.margin_pct;
  const setFields = (/** @type {Arguments} */ values) => setInputs({ ...inputs, ...values });
  /** @type {(at: number) => (replacements: Arguments[]) => void} */
  const replacer = (at) => (replacements) =>
    setFields({ ingredients: [...lines.slice(0, at), ...replacements, ...lines.slice(at + 1)] });
  /** @param {{ target: HTMLInputElement }} event */
  const onInput = ({ target }) => setFields({ margin_pct: target.valueAsNumber, sale_price: undefined });
  const sendBack = async () => {
    const latest = costing ?? (isWhole ? await host.call("cost_recipe", inputs) : undefined);
    if (latest?.batch_cost === undefined) throw new Error("There is no total to send yet.");
    await (host.say ?? host.tell)(costingText(latest));
    setSent(inputs);
  };
  const waiting = isWhole ? "Working it out…" : "Give each ingredient a name, an amount and a unit.";
  return [
    heading(given?.name ?? "Recipe cost", null, origin && tag(ORIGINS[origin], origin === "model" ? "warn" : "")),
    el(
      ".stack",
      el(
        "ul.rows",
        lines.map((line, at) => lineRow(line, at, costing?.ingredients[at], replacer(at))),
      ),
      el(
        "div",
        button("Add an ingredient", () => replacer(lines.length)([{ unit: "g" }]), "small"),
      ),
    ),
    section(
      "Pricing",
      el(
        ".fields",
        field("Servings", inputs, "servings", setFields),
        field("Overhead each", inputs, "overhead_per_serving", setFields),
      ),
      spread("Margin", el("b", margin === undefined ? "Not set" : `${amount(margin)}%`)),
      tagged("input", {
        type: "range",
        min: 0,
        max: 95,
        value: margin ?? given?.margin_pct ?? 0,
        "aria-label": "Margin, in percent",
        onInput,
      }),
    ),
    tagged(
      ".stack",
      { "aria-live": "polite" },
      costing ? results(costing) : el("p.notice", answer.error ? faultText(answer.error, lines) : waiting),
      sent === inputs && el("p.soft", "Sent to the conversation."),
    ),
    isInChat && el("div", action("Use these numbers", sendBack, "primary")),
  ];
}
