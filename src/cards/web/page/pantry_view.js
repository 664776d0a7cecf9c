// The pantry: what is in it, adding to it, changing a lot, and what it has cost.

import { h } from "preact";

import { button, card } from "../card.js";
import { el } from "../dom.js";
import { money, rangeName, titled } from "../format.js";
import { PantryCard } from "../pantry.js";
import { figure, heading, section, spread } from "../parts.js";
import { usePage } from "./context.js";
import { form } from "./forms.js";
import { PLACE, USE_BY, amountFields, changeKitchen, priceField } from "./kitchen_fields.js";
import { columns } from "./layout.js";
import { useReply, whenLoaded } from "./live.js";

/** @import { Arguments } from "../host.js" */
/** @import { Controls } from "../pantry.js" */
/** @import { Results } from "../results.js" */
/** @import { Field } from "./forms.js" */

/**
 * @param {object} props
 * @param {string} props.name
 * @param {Field[]} props.fields
 * @param {(item: Arguments) => Arguments} props.edit The change that stores what was typed
 * @param {Arguments} props.discard
 */
function StockEditor({ name, fields, edit, discard }) {
  const { close } = usePage();
  const throwOut = () => {
    changeKitchen(name, discard);
    close();
  };
  const save = async (/** @type {unknown} */ _, /** @type {Arguments} */ typed) => {
    if (Object.values(typed).some(Boolean)) await changeKitchen(name, edit(typed));
    close();
  };
  return el(".sheet", form({ fields, verb: "Save", save, others: button("Throw it out", throwOut) }));
}

/**
 * @param {import("./context.js").Page} page
 * @returns {Controls}
 */
function editingControls({ open }) {
  /** @param {Parameters<typeof StockEditor>[0]} props */
  const editButton = (props) =>
    button("Edit", () => open(titled(props.name), h(StockEditor, props)), "small", props.name);
  /** @param {{ expires?: string, place?: string }} stock */
  const keeping = ({ expires, place }) => [
    { ...USE_BY, value: expires },
    { ...PLACE, value: place },
  ];
  return {
    lot(name, { grams, expires, place }) {
      const lot = { food: name, expires, place };
      return editButton({
        name,
        fields: [{ name: "amount", label: "What is left, g", type: "whole", value: grams }, ...keeping(lot)],
        edit: (item) => ({ action: "edit_lot", lot, item }),
        discard: { action: "throw_out", lot },
      });
    },
    batch: ({ name, food_id, ...batch }) =>
      editButton({
        name,
        fields: keeping(batch),
        edit: (item) => ({ action: "edit_batch", item: { ...item, food_id } }),
        discard: { action: "throw_out_batch", item: { food_id } },
      }),
  };
}

/** @param {NonNullable<Results["get_pantry"]["spending"]>} spending */
function spendingCard({ from, to, currency, spent, eaten, wasted, most_wasted: most, unpriced }) {
  const sums = Object.entries({ Spent: spent, Eaten: eaten, Wasted: wasted });
  return card(
    heading("Spending", rangeName(from, to)),
    el(
      ".figures",
      sums.map(([label, sum]) => figure(label, money(sum, currency))),
    ),
    most.length > 0 &&
      section(
        "Most wasted",
        most.map(({ name, cost }) => spread(titled(name), money(cost, currency))),
      ),
    unpriced &&
      el(
        "p.soft",
        `These have no price, so they are left out: ${unpriced.slice(0, 10).join("; ")}${unpriced.length > 10 ? ", and others" : ""}.`,
      ),
  );
}

export function PantryView() {
  const page = usePage();
  const answer = useReply("get_pantry", { include: ["spending"] });
  const content = whenLoaded(answer, (pantry) =>
    h(PantryCard, { reply: { ...pantry, spending: undefined }, input: {}, controls: editingControls(page) }),
  );
  const adding = form({
    fields: [
      { name: "food", label: "Food", isRequired: true, isWide: true },
      ...amountFields(),
      priceField(page.facts.currency),
      USE_BY,
    ],
    verb: "Add to the pantry",
    isForAdding: true,
    save: (item) => changeKitchen(`“${item.food}”`, { action: "stock", item }),
  });
  const spending = answer.reply?.spending;
  return columns(card(content), [
    card(heading("Add", "With no amount, it is one pack"), adding),
    spending && spendingCard(spending),
  ]);
}
