// The script of every card in a chat. The document says which it is.

import { h, render } from "preact";

import { chat, connect } from "./bridge.js";
import { HostContext, card } from "./card.js";
import { CartCard } from "./cart.js";
import { Calculator } from "./costing.js";
import { DayCard } from "./day.js";
import { EntryCard } from "./entry.js";
import { PantryCard } from "./pantry.js";
import { failed, loading } from "./parts.js";
import { PlanCard } from "./plan.js";
import { pageFact } from "./replies.js";
import { TrainingCard } from "./training.js";
import { TrendsCard } from "./trends.js";
import { WeightCard } from "./weight.js";

/** @import { Child, Shown } from "./host.js" */

/**
 * Each with the tool that may be called again, if the host passes on nothing of its result.
 * @type {Record<string, [(props: Shown<any>) => Child, (keyof import("./results.js").Results)?]>}
 */
const CARDS = {
  entry: [EntryCard],
  day: [DayCard, "get_day"],
  trends: [TrendsCard, "get_trends"],
  weight: [WeightCard, "get_profile"],
  training: [TrainingCard, "get_training"],
  pantry: [PantryCard, "get_pantry"],
  plan: [PlanCard],
  cart: [CartCard],
  costing: [Calculator, "cost_recipe"],
};
const [Content, readOnlyTool] = CARDS[pageFact("card")];

/** @param {Child} content */
function draw(content) {
  render(
    h(HostContext.Provider, { value: chat }, card(content)),
    /** @type {Element} */ (document.querySelector("main")),
  );
}

draw(loading());
connect(
  async (passedOn, input) => {
    const reply = passedOn ?? (readOnlyTool && (await chat.call(readOnlyTool, input)));
    if (!reply) throw new Error("The result did not reach this card. The chat has it.");
    draw(h(Content, { reply, input, key: JSON.stringify(reply) }));
  },
  (error) => draw(failed(error)),
);
