// The shopping list. A tick puts the food in the pantry, and its price in the spending.

import { h } from "preact";

import { button, card } from "../card.js";
import { cartRows } from "../cart.js";
import { el } from "../dom.js";
import { counted, titled } from "../format.js";
import { cutNotice, empty, heading, section } from "../parts.js";
import { usePage } from "./context.js";
import { form } from "./forms.js";
import { USE_BY, amountFields, changeKitchen, priceField } from "./kitchen_fields.js";
import { columns } from "./layout.js";
import { useReply, whenLoaded } from "./live.js";
import { useIsWaiting } from "./writes.js";

/** @import { Cart, Shopping } from "../cart.js" */
/** @typedef {Shopping["items"][number]} Line */

/** @param {{ line: Line }} props */
function Purchase({ line: { name: food, food_id, grams } }) {
  const { facts, close } = usePage();
  const strike = () => {
    changeKitchen(food, { action: "strike", item: { food } });
    close();
  };
  return el(
    ".sheet",
    !grams && el("p.soft", "With an amount it goes in the pantry too."),
    form({
      fields: [priceField(facts.currency), USE_BY, ...amountFields(grams || undefined)],
      verb: "Got it",
      async save({ amount, unit, ...rest }, typed) {
        const size = amount && (typed.amount || typed.unit) && { amount, unit };
        await changeKitchen(food, { action: "tick", item: { ...rest, ...size, food, food_id } });
        close();
      },
      others: button("Take it off the list", strike),
    }),
  );
}

/** @param {{ list: Shopping }} props */
function List({ list }) {
  const { open } = usePage();
  const isWaiting = useIsWaiting();
  const { items, carts = [], currency } = list;
  /** @param {Line} line */
  const controls = (line) => {
    const { name: food, food_id } = line;
    if (isWaiting(food) || isWaiting("the list")) return el("span.soft.waiting", "Saving…");
    return el(
      ".wrap",
      button("Edit", () => open(titled(food), h(Purchase, { line })), "small", food),
      button("Got it", () => changeKitchen(food, { action: "tick", item: { food, food_id } }), "small.primary", food),
    );
  };
  /** @param {Cart} cart */
  const proposal = ({ cart_id, ...cart }) =>
    section(
      "Proposed in the chat",
      cartRows({ ...cart, currency }),
      el(
        ".wrap",
        button("Approve", () => changeKitchen("the cart", { action: "approve", cart_id }), "primary"),
        button("Decline", () => changeKitchen("the cart", { action: "decline", cart_id })),
      ),
    );
  return [
    heading("Shopping list", items.length > 0 && counted(items.length, "thing")),
    carts.filter(({ status }) => status === "proposed").map(proposal),
    items.length
      ? [
          cartRows(list, controls),
          el(
            "div",
            button("Got it all", () => changeKitchen("the list", { action: "buy_all" })),
          ),
        ]
      : empty("Nothing to buy", "Add something, or what a plan or a recipe lacks."),
    cutNotice(list),
  ];
}

export function ListView() {
  const content = whenLoaded(useReply("shop", { action: "list" }), (list) => h(List, { list }));
  const adding = form({
    fields: [{ name: "food", label: "Food or anything else", isRequired: true, isWide: true }, ...amountFields()],
    verb: "Add to the list",
    isForAdding: true,
    save: ({ food, amount, unit }) =>
      changeKitchen(`“${food}”`, { action: "list", item: { food, ...(amount && { amount, unit }) } }),
  });
  return columns(card(content), card(heading("Add", "With no amount, it is one pack"), adding));
}
