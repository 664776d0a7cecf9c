// A form over stored settings. It sends what was touched, clears what was emptied, and can be undone.

import { form } from "./forms.js";
import { write } from "./writes.js";

/** @import { Arguments } from "../host.js" */
/** @import { Field, Values } from "./forms.js" */

/**
 * @param {object} props
 * @param {string} props.what
 * @param {"update_profile" | "set_targets"} props.tool
 * @param {(Field | false | undefined)[]} props.fields
 * @param {(typed: Values, values: Values) => Arguments} props.argumentsOf
 * @param {string} [props.key]
 */
export function storedForm({ what, tool, fields, argumentsOf, key }) {
  const stored = Object.fromEntries(
    fields.flatMap((field) => (field ? [[field.name, String(field.value ?? "")]] : [])),
  );
  /** @type {(values: Values, typed: Values) => Promise<void>} */
  const save = async (values, typed) => {
    const before = Object.fromEntries(Object.keys(typed).map((name) => [name, stored[name]]));
    const undo = { tool, args: argumentsOf(before, stored) };
    if (Object.keys(typed).length) await write(tool, argumentsOf(typed, values), { what: `your ${what}`, undo });
  };
  return form({ key, fields, verb: `Save ${what}`, save });
}

/**
 * @param {Arguments} typed
 * @param {Record<string, string>} [clearedAs] Where a field is cleared under another name
 */
export function withBlanksCleared(typed, clearedAs = {}) {
  const isBlank = (/** @type {string} */ name) => !typed[name].length;
  const given = Object.keys(typed).filter((name) => !isBlank(name));
  const clear = Object.keys(typed)
    .filter(isBlank)
    .map((name) => clearedAs[name] ?? name);
  return { ...Object.fromEntries(given.map((name) => [name, typed[name]])), clear };
}
