// Forms. A form holds only what the user has typed over the stored values, so a refresh wipes nothing.

import { h } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import { Failure } from "../card.js";
import { el, tagged } from "../dom.js";
import { spaced } from "../format.js";
import { Refusal, messageOf } from "../replies.js";
import { dismissFailure } from "./writes.js";

/** @import { Child } from "../host.js" */
/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {string | number | boolean} [value] As stored, or to start from
 * @property {"number" | "whole" | "money" | "date" | "time" | "search" | "checkbox"} [type] Text if absent
 * @property {Record<string, string>} [options] Labels by value
 * @property {boolean} [isRequired]
 * @property {boolean} [isWide]
 *
 * @typedef {Record<string, string>} Values
 */

export const MEAL_TYPES = { breakfast: "Breakfast", lunch: "Lunch", dinner: "Dinner", snack: "Snack" };
const NUMBERS = ["number", "whole", "money"];

/** @param {string[]} values */
export function optionsOf(values) {
  return Object.fromEntries(values.map((value) => [value, spaced(value)]));
}

/**
 * The server reads a number as it was typed. Only the field knows that a dot in "10.000" steps marks thousands, or that
 * a price may come with its sign.
 * @param {Field["type"]} type
 * @param {string} typed
 */
function asSent(type, typed) {
  const text = typed.trim();
  if (type === "whole" && /^[1-9]\d{0,2}([.,\s'’]\d{3})+$/.test(text)) return text.replace(/\D/g, "");
  return type === "money" ? text.replace(/^\p{L}{0,3}\p{Sc}\s*|\s*(\p{Sc}|\p{L}{2,3}\.?)$/gu, "") : text;
}

/**
 * @param {Field} field
 * @param {(value: string) => void} changed
 */
export function formField({ name, label, value = "", type, options, isRequired, isWide }, changed) {
  /** @param {{ target: HTMLInputElement }} event */
  const onInput = ({ target }) => changed(type === "checkbox" ? String(target.checked) : target.value);
  if (type === "checkbox")
    return el(
      `label.check.${isWide ? "wide" : ""}`,
      tagged("input", { type, checked: String(value) === "true", onInput }),
      el("span", label),
    );
  const shared = { name, required: isRequired, value: String(value), onInput };
  const option = (/** @type {[string, string]} */ [key, text]) => tagged("option", { value: key }, text);
  const control = options
    ? tagged("select", shared, Object.entries(options).map(option))
    : tagged("input", {
        ...shared,
        autocomplete: "off",
        ...(NUMBERS.includes(type ?? "") ? { inputmode: "decimal" } : { type }),
      });
  return tagged(`label.field.${isWide ? "wide" : ""}`, { key: name }, el("span", label), control);
}

/**
 * Saves, and has the refusal shown beside what was refused. A question of the gate's gets a button that says yes.
 * @param {unknown} draft What is being saved. A refusal goes when this changes
 * @param {(field: string) => string | undefined} labelOf Names the argument at fault
 */
export function useSaving(draft, labelOf) {
  const [refused, setRefused] = useState(/** @type {{ draft: unknown, error: unknown } | undefined} */ (undefined));
  const [saving, setSaving] = useState(/** @type {unknown} */ (undefined));
  const onItsWay = useRef(/** @type {unknown} */ (undefined));
  const latestDraft = useRef(draft);
  latestDraft.current = draft;
  const isOnShow = useRef(true);
  useEffect(() => () => void (isOnShow.current = false), []);
  const error = refused && refused.draft === draft ? refused.error : undefined;
  const label = error instanceof Refusal && error.field && labelOf(error.field);
  const accept = error instanceof Refusal ? error.accept : undefined;
  return {
    isSaving: saving === draft,
    accept,
    notice:
      !!error &&
      (accept
        ? el("p.notice.warn", messageOf(error))
        : h(Failure, { error: label ? `${label}: ${messageOf(error)}` : error })),
    /** @param {() => Promise<unknown>} work Returns whether it was done */
    async save(work) {
      if (onItsWay.current === draft) return false;
      onItsWay.current = draft;
      setSaving(() => draft);
      setRefused(undefined);
      try {
        await work();
        return true;
      } catch (error) {
        // Where the form has gone or moved on, the page shows it.
        await new Promise(requestAnimationFrame);
        if (isOnShow.current && latestDraft.current === draft) dismissFailure(error);
        setRefused({ draft, error });
        return false;
      } finally {
        if (onItsWay.current === draft) onItsWay.current = undefined;
        setSaving((/** @type {unknown} */ latest) => (latest === draft ? undefined : latest));
      }
    },
  };
}

/**
 * @param {object} props
 * @param {(Field | false | undefined)[]} props.fields
 * @param {string} props.verb
 * @param {(values: Values, typed: Values) => Promise<unknown>} props.save `typed` has only the fields that were touched
 * @param {boolean} [props.isForAdding] It empties at once, so that the next thing can be typed while this is saved
 * @param {Child} [props.others] Buttons beside its own
 */
function Form({ fields: offered, verb, save: store, isForAdding, others }) {
  const fields = offered.filter((field) => !!field);
  const [edits, setEdits] = useState(/** @type {Values} */ ({}));
  const labelOf = (/** @type {string} */ path) => fields.find(({ name }) => path.split(/\W/).includes(name))?.label;
  const { isSaving, notice, save } = useSaving(edits, labelOf);
  /** @param {SubmitEvent} event */
  const onSubmit = (event) => {
    event.preventDefault();
    const valueOf = (/** @type {Field} */ { name, type, value, options }) =>
      asSent(type, edits[name] ?? String(value ?? Object.keys(options ?? {})[0] ?? ""));
    const values = Object.fromEntries(fields.map((field) => [field.name, valueOf(field)]));
    const only = (/** @type {(field: Field) => unknown} */ isKept) =>
      Object.fromEntries(
        fields.filter((field) => field.name in edits && isKept(field)).map(({ name }) => [name, values[name]]),
      );
    const emptied = isForAdding ? only(({ options, type }) => options || type === "checkbox") : {};
    /** @type {(from: Values, to: Values) => void} */
    const unlessRetyped = (from, to) => setEdits((latest) => (latest === from ? to : latest));
    save(async () => {
      if (isForAdding) setEdits(emptied);
      await store(
        values,
        only(() => true),
      ).catch((error) => {
        unlessRetyped(emptied, edits);
        throw error;
      });
      unlessRetyped(edits, emptied);
    });
  };
  const shown = (/** @type {Field} */ field) =>
    formField({ ...field, value: edits[field.name] ?? field.value ?? Object.keys(field.options ?? {})[0] }, (value) =>
      setEdits((latest) => ({ ...latest, [field.name]: value })),
    );
  return tagged(
    "form.stack",
    { onSubmit },
    el(".inputs", fields.map(shown)),
    notice,
    el(".wrap", tagged("button.primary", { disabled: isSaving }, verb), others),
  );
}

/** @param {Parameters<typeof Form>[0] & { key?: string }} props */
export function form(props) {
  return h(Form, props);
}
