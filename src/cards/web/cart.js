// A cart to approve, or the shopping list.

import { h } from "preact";
import { useState } from "preact/hooks";

import { ConfirmedAction, action, useHost } from "./card.js";
import { el, tagged } from "./dom.js";
import { counted, money, titled, whole } from "./format.js";
import { beside, cutNotice, empty, folded, heading, section, spread, tag } from "./parts.js";

/** @import { Arguments, Child, Host, Shown } from "./host.js" */
/** @import { Results } from "./results.js" */
/**
 * @typedef {Results["shop"]} Shopping
 * @typedef {Pick<Shopping, "cart_id" | "status" | "items" | "cost" | "currency" | "unpriced">} Cart
 * @typedef {(cart: Cart, step: Arguments) => () => Promise<void>} Stepper
 */

/** @param {Pick<Cart["items"][number], "grams" | "about">} item */
export function sizeText({ grams, about }) {
  return [grams > 0 && !about?.includes("(") && whole(grams, "g"), about].filter(Boolean).join(" · ");
}

/**
 * @param {Cart} cart
 * @param {(item: Cart["items"][number]) => Child} [control]
 */
export function cartRows({ items, cost: total, currency, unpriced }, control) {
  const rows = items.map((item, place) => {
    const { name, aisle, grams, cost } = item;
    return tagged(
      "li",
      { key: `${name} ${grams > 0}` },
      aisle && aisle !== items[place - 1]?.aisle && el("p.aisle", titled(aisle)),
      beside(
        spread([titled(name), el("span.soft.size", sizeText(item))], cost !== undefined && money(cost, currency)),
        control?.(item),
      ),
    );
  });
  return el(
    "ul.rows",
    rows,
    total !== undefined &&
      el("li", spread(el("b", unpriced ? "Priced so far" : "Total"), el("b", money(total, currency)))),
  );
}

/**
 * A press acts on what was on the card, and nothing else.
 * @param {Host} host
 * @param {Cart} cart With no id it is the whole list
 * @param {Arguments} step
 */
async function takeStep(host, { cart_id, items }, step) {
  const args = { ...step, cart_id };
  /** @param {Cart} present */
  const requireUnchanged = (present) => {
    if (JSON.stringify(present.items) !== JSON.stringify(items))
      throw new Error("This cart has changed. Check it, then press again.");
  };
  if (step.action !== "approve") requireUnchanged(await host.call("shop", { action: "list", cart_id }));
  let reply = await host.write("shop", args);
  if (reply.confirm_token) {
    requireUnchanged(reply);
    reply = await host.write("shop", { ...args, confirm_token: reply.confirm_token });
  }
  host.tell(`The user pressed “${step.action}” on the shopping card, for ${cart_id ?? "the list"}. ${reply.say}`);
  return reply;
}

/** @type {(cart: Cart, stepper: Stepper) => Child} */
function cancelButton(cart, stepper) {
  const work = stepper(cart, { action: "cancel" });
  return h(ConfirmedAction, { key: cart.cart_id, label: "Cancel", question: "Cancel this cart?", work });
}

/** @type {(cart: Cart, stepper: Stepper) => Child} */
function cartBody(cart, stepper) {
  const [label, step] = cart.status === "approved" ? ["Mark as bought", "bought"] : ["Approve", "approve"];
  const steps = [action(label, stepper(cart, { action: step }), "primary"), cancelButton(cart, stepper)];
  return [cartRows(cart), !["bought", "cancelled"].includes(cart.status) && el(".wrap", steps)];
}

/** @type {(list: Shopping, approved: Cart[], stepper: Stepper) => Child} */
function listBody(list, approved, stepper) {
  /** @param {Arguments[]} [items] */
  const buy = (items) => stepper(list, { action: "bought", items });
  /** @param {Cart} cart */
  const cartLine = (cart) =>
    beside(el("span", titled(cart.items.map(({ name }) => name).join("; "))), cancelButton(cart, stepper));
  return section(
    "To buy",
    cartRows(list, ({ name, food_id }) => action("Got it", buy([{ food: name, food_id }]), "small", name)),
    el("div", action("Mark as bought", buy(), "primary")),
    folded("carts", `From ${counted(approved.length, "cart")}`, el(".stack", approved.map(cartLine))),
  );
}

/** @param {Shown<Shopping>} props */
export function CartCard({ reply }) {
  const host = useHost();
  const [shopping, setShopping] = useState(reply);
  const { carts, status } = shopping;
  const reread = () => host.call("shop", { action: "list", cart_id: shopping.cart_id });
  /** @type {Stepper} */
  const stepper = (cart, step) => async () => {
    const done = await takeStep(host, cart, step).catch(async (error) => {
      setShopping(await reread());
      throw error;
    });
    setShopping(carts ? await reread() : done);
  };
  const footnote = [cutNotice(shopping), el("p.soft", "Nothing is ordered from a retailer.")];
  if (carts) {
    const [proposed, approved] = ["proposed", "approved"].map((wanted) =>
      carts.filter((cart) => cart.status === wanted),
    );
    return [
      heading("Shopping list"),
      proposed.map((cart) => section("Awaiting approval", cartBody(cart, stepper))),
      shopping.items.length > 0 && listBody(shopping, approved, stepper),
      carts.length ? footnote : empty("Nothing to buy", "Add something, or what a plan or a recipe lacks."),
    ];
  }
  /** @type {Record<string, Child>} */
  const badges = {
    approved: tag("On the list", "good"),
    bought: tag("In the pantry", "good"),
    cancelled: tag("Cancelled"),
  };
  return [
    heading("Shopping", counted(shopping.items.length, "item"), badges[status] ?? tag("Awaiting approval", "warn")),
    cartBody(shopping, stepper),
    footnote,
  ];
}
