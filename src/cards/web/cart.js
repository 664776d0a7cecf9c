// A cart to approve, or the shopping list.

import { action, confirmedAction, draw, el } from "./dom.js";
import { counted, money, titled, whole } from "./format.js";
import { beside, cutNotice, empty, folded, heading, section, spread, tag } from "./parts.js";

/** @import { Arguments, Child, View } from "./host.js" */
/** @import { Results } from "./results.js" */
/** @typedef {Results["shop"]} Shopping */
/** @typedef {Pick<Shopping, "cart_id" | "status" | "items" | "cost" | "currency" | "unpriced">} Cart */

/**
 * A press acts on what was on the card, and nothing else.
 * @param {View} view
 * @param {Cart} cart With no id it is the whole list
 * @param {Arguments} step
 * @param {boolean} isListed
 */
async function takeStep(view, cart, step, isListed) {
  const args = { ...step, cart_id: cart.cart_id };
  /** @param {Cart} present */
  const requireUnchanged = async ({ items }) => {
    if (JSON.stringify(items) === JSON.stringify(cart.items)) return;
    showCart(view, await view.host.call("shop", { action: "list", cart_id: isListed ? undefined : cart.cart_id }));
    throw new Error("This cart has changed. Check it, then press again.");
  };
  if (step.action !== "approve")
    await requireUnchanged(await view.host.call("shop", { action: "list", cart_id: cart.cart_id }));
  let reply = await view.host.call("shop", args);
  if (reply.confirm_token) {
    await requireUnchanged(reply);
    reply = await view.host.call("shop", { ...args, confirm_token: reply.confirm_token });
  }
  view.host.tell(
    `The user pressed “${step.action}” on the shopping card, for ${cart.cart_id ?? "the list"}. ${reply.say}`,
  );
  showCart(view, isListed ? await view.host.call("shop", { action: "list" }) : reply);
}

/**
 * @param {Cart} cart
 * @param {(item: Cart["items"][number]) => Child} [control]
 */
function cartRows({ items, cost: total, currency, unpriced }, control) {
  const rows = items.map((item, place) => {
    const { name, aisle, grams, about, cost } = item;
    const size = [grams > 0 && !about?.includes("(") && whole(grams, "g"), about].filter(Boolean).join(" · ");
    return el(
      "li",
      aisle && aisle !== items[place - 1]?.aisle && el("p.aisle", titled(aisle)),
      beside(spread([titled(name), el("span.soft", ` ${size}`)], cost !== undefined && money(cost, currency)), control?.(item)),
    );
  });
  return el(
    "ul.rows",
    rows,
    total !== undefined && el("li", spread(el("b", unpriced ? "Priced so far" : "Total"), el("b", money(total, currency)))),
  );
}

/**
 * @param {View} view
 * @param {Cart} cart
 * @param {boolean} isListed
 */
function cancelButton(view, cart, isListed) {
  return confirmedAction(view, "Cancel", "Cancel this cart?", () =>
    takeStep(view, cart, { action: "cancel" }, isListed),
  );
}

/**
 * @param {View} view
 * @param {Cart} cart
 * @param {boolean} isListed
 */
function cartBody(view, cart, isListed) {
  const [label, step] = cart.status === "approved" ? ["Mark as bought", "bought"] : ["Approve", "approve"];
  const steps = [
    action(view, label, () => takeStep(view, cart, { action: step }, isListed), "primary"),
    cancelButton(view, cart, isListed),
  ];
  return [cartRows(cart), !["bought", "cancelled"].includes(cart.status) && el(".wrap", steps)];
}

/**
 * @param {View} view
 * @param {Shopping} list
 * @param {Cart[]} approved
 */
function listBody(view, list, approved) {
  /** @param {Arguments[]} [items] */
  const buy = (items) => () => takeStep(view, list, { action: "bought", items }, true);
  /** @param {Cart} cart */
  const cartLine = (cart) =>
    beside(el("span", titled(cart.items.map(({ name }) => name).join("; "))), cancelButton(view, cart, true));
  return section(
    "To buy",
    cartRows(list, ({ name, food_id }) => action(view, "Got it", buy([{ food: name, food_id }]), "small", name)),
    el("div", action(view, "Mark as bought", buy(), "primary")),
    folded("carts", `From ${counted(approved.length, "cart")}`, el(".stack", approved.map(cartLine))),
  );
}

/**
 * @param {View} view
 * @param {Shopping} shopping
 */
export function showCart(view, shopping) {
  const { carts, status } = shopping;
  const footnote = [cutNotice(shopping), el("p.soft", "Nothing is ordered from a retailer.")];
  if (carts) {
    const [proposed, approved] = ["proposed", "approved"].map((wanted) =>
      carts.filter((cart) => cart.status === wanted),
    );
    return draw(
      view.root,
      heading("Shopping list"),
      proposed.map((cart) => section("Awaiting approval", cartBody(view, cart, true))),
      shopping.items.length > 0 && listBody(view, shopping, approved),
      carts.length ? footnote : empty("Nothing to buy", "Add something, or what a plan or a recipe lacks."),
    );
  }
  /** @type {Record<string, HTMLElement>} */
  const badges = {
    approved: tag("On the list", "good"),
    bought: tag("In the pantry", "good"),
    cancelled: tag("Cancelled"),
  };
  draw(
    view.root,
    heading("Shopping", counted(shopping.items.length, "item"), badges[status] ?? tag("Awaiting approval", "warn")),
    cartBody(view, shopping, false),
    footnote,
  );
}
