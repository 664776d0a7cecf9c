// Changing a meal or a draft: its foods, their amounts and units, and when it was eaten.

import { h } from "preact";
import { useState } from "preact/hooks";

import { button, useExtra } from "../card.js";
import { el, tagged } from "../dom.js";
import { spaced, titled, whole } from "../format.js";
import { problemText } from "../replies.js";
import { amountRow, helpingOf, ingredientOf, removeButton } from "./amount_row.js";
import { usePage } from "./context.js";
import { FoodSearch } from "./food_search.js";
import { MEAL_TYPES, formField, useSaving } from "./forms.js";
import { whenLoaded } from "./live.js";
import { write } from "./writes.js";

/** @import { Meal } from "../day.js" */
/** @import { Arguments, Child } from "../host.js" */
/** @import { Helping } from "./amount_row.js" */
/** @import { Choice } from "./food_search.js" */
/** @import { Field } from "./forms.js" */
/**
 * @typedef {Meal["logs"][number]["items"][number]} Item
 * @typedef {Item["ingredients"][number] & { item: Item, address: Arguments }} Part `address` says which it is to the server
 * @typedef {Partial<Helping> & { remove?: boolean }} Edit
 */

/**
 * @param {Item[]} items
 * @returns {Part[]}
 */
function partsOf(items, isDraft = false) {
  return items.flatMap((item, at) =>
    item.ingredients.map((part) => ({
      ...part,
      item,
      address: {
        ...(isDraft ? { position: at + 1 } : { item_id: item.id }),
        ingredient: item.ingredients.length > 1 ? part.name : undefined,
      },
    })),
  );
}

/**
 * A weight or a volume is kept for the other food, if that can be given so.
 * @param {Pick<Helping, "amount" | "unit">} present
 * @param {Choice} food
 */
function replacedBy({ amount, unit }, food) {
  return { ...helpingOf(food), ...(food.units.some((known) => known.unit === unit) && { amount, unit }) };
}

/** @param {{ part: Part, edit?: Edit, changed: (edit: Edit) => void, replace: () => void }} props */
function PartRow({ part, edit, changed, replace }) {
  const known = useExtra("list_units", part.food_id ? { food: part.name, food_id: part.food_id } : undefined).reply;
  const helping = { ...part, units: [...(known?.units ?? []), { unit: part.unit }], ...edit };
  if (edit?.remove)
    return el(
      "li.beside",
      el("s.soft", titled(helping.name)),
      button("Put back", () => changed({ remove: false }), "small", helping.name),
    );
  const controls = [
    button("Swap", replace, "small", helping.name),
    removeButton(helping.name, () => changed({ remove: true })),
  ];
  const { fraction, ingredients, totals } = part.item;
  const energy = !edit && ingredients.length === 1 && whole(totals.kcal, "kcal");
  const note = [fraction !== "1" && `× ${fraction} was eaten`, energy].filter(Boolean).join(" · ");
  return el("li", amountRow(helping, changed, note, controls));
}

/**
 * @param {object} props
 * @param {Part[]} props.parts
 * @param {Field[]} props.fields
 * @param {string} props.verb
 * @param {(args: Arguments) => Promise<unknown>} props.store
 * @param {Child} [props.above]
 * @param {Child} [props.others] Buttons beside its own
 */
function Editor({ parts, fields, verb, store, above, others }) {
  const { close } = usePage();
  const [draft, setDraft] = useState({ edits: /** @type {Record<number, Edit>} */ ({}), typed: {} });
  const [replacing, setReplacing] = useState(/** @type {number | undefined} */ (undefined));
  /** @type {(at: number) => (edit: Edit) => void} */
  const changer = (at) => (edit) =>
    setDraft({ ...draft, edits: { ...draft.edits, [at]: { ...draft.edits[at], ...edit } } });
  const changed = parts.flatMap((part, at) => {
    const now = { ...part, units: [], ...draft.edits[at] };
    const isSame = !now.remove && !now.choice && now.unit === part.unit && String(now.amount) === String(part.amount);
    return isSame
      ? []
      : { name: now.name, change: { ...part.address, ...(now.remove ? { remove: true } : ingredientOf(now)) } };
  });
  const { isSaving, accept, notice, save } = useSaving(draft, (path) =>
    path.startsWith("changes") ? changed[Number(path.match(/\d+/))]?.name : undefined,
  );
  /** @param {SubmitEvent} event */
  const onSubmit = async (event) => {
    event.preventDefault();
    if (await save(() => store({ ...draft.typed, changes: changed.map(({ change }) => change), accept }))) close();
  };
  if (replacing !== undefined) {
    const picked = (/** @type {Choice} */ food) => {
      changer(replacing)(replacedBy({ ...parts[replacing], ...draft.edits[replacing] }, food));
      setReplacing(undefined);
    };
    const hint = el(
      ".beside",
      el("span", `In place of ${parts[replacing].name}`),
      button("Back", () => setReplacing(undefined)),
    );
    return el(".sheet.tall", hint, h(FoodSearch, { picked }));
  }
  const rows = parts.map((part, at) =>
    h(PartRow, { part, edit: draft.edits[at], changed: changer(at), replace: () => setReplacing(at) }),
  );
  const shown = (/** @type {Field} */ field) =>
    formField({ ...field, value: Reflect.get(draft.typed, field.name) ?? field.value }, (value) =>
      setDraft({ ...draft, typed: { ...draft.typed, [field.name]: value } }),
    );
  return tagged(
    "form.sheet",
    { onSubmit },
    above,
    el("ul.basket", rows),
    fields.length > 0 && el(".inputs", fields.map(shown)),
    notice,
    el(".wrap", tagged("button.primary", { disabled: isSaving }, accept ? "Yes, save it" : verb), others),
  );
}

/** @param {{ meal: Meal }} props */
export function MealEditor({ meal }) {
  const { close } = usePage();
  const name = meal.name.toLowerCase();
  const remove = () => {
    write(
      "take_back",
      { remove: meal.logs.map(({ id }) => id) },
      { what: `the removal of ${name}`, done: `Removed ${name}.` },
    );
    close();
  };
  return h(Editor, {
    parts: partsOf(meal.logs.flatMap((log) => log.items)),
    fields: [
      { name: "date", label: "Date", type: "date", value: meal.date, isRequired: true },
      { name: "time", label: "Time", type: "time", value: meal.logs[0].eaten_at.slice(11, 16), isRequired: true },
      {
        name: "meal_type",
        label: "Meal",
        value: meal.type,
        options: { ...MEAL_TYPES, [meal.type]: titled(spaced(meal.type)) },
      },
    ],
    verb: "Save",
    store: (args) =>
      write("edit_meal", { ...args, meal_id: meal.id }, { what: `your ${name}`, done: `Changed ${name}.` }),
    others: button("Remove meal", remove),
  });
}

/** @param {{ staging_id: string }} props */
export function DraftEditor({ staging_id }) {
  return whenLoaded(useExtra("show_draft", { staging_id }), ({ items, problems }) =>
    h(Editor, {
      parts: partsOf(items, true),
      fields: [],
      verb: "Log it",
      store: (args) => write("enter_draft", { ...args, staging_id }, { what: "that entry", subject: staging_id }),
      above: problems.map((problem) => el("p.notice.warn", problemText(problem))),
    }),
  );
}
