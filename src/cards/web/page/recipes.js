// The household's recipes and the built-in dishes, at any scale, and what they cost.

import { h } from "preact";
import { useRef, useState } from "preact/hooks";

import { Failure, action, button, card, useExtra, useSettled } from "../card.js";
import { Calculator } from "../costing.js";
import { el, tagged } from "../dom.js";
import { amount, counted, titled, whole } from "../format.js";
import { empty, heading, macroLine } from "../parts.js";
import { howToCook } from "../plan.js";
import { openAdding } from "./add_food.js";
import { go, link } from "./address.js";
import { usePage } from "./context.js";
import { formField } from "./forms.js";
import { columns } from "./layout.js";
import { useReply, whenLoaded } from "./live.js";
import { call, isOffered } from "./server.js";
import { useIsWaiting, write } from "./writes.js";

/** @import { Results } from "../results.js" */
/** @typedef {Results["search_foods"]["foods"][number]} Recipe */

const MOST_LISTED = 50;

/** @param {Recipe} recipe */
function recipeFacts({ servings, minutes, nutrition, per, built_in: isBuiltIn }) {
  const energy = `${whole(nutrition.kcal, "kcal")} ${per === "serving" ? "a serving" : "in all"}`;
  const facts = [servings && counted(servings, "serving"), minutes && amount(minutes, "min"), energy];
  return [...facts, isBuiltIn && "built in"].filter(Boolean).join(" · ");
}

/** @param {{ id: string }} props */
function RecipeDetail({ id }) {
  const page = usePage();
  const isWaiting = useIsWaiting();
  const [servings, setServings] = useState(/** @type {string | undefined} */ (undefined));
  const answer = useReply("search_foods", { food_id: id, scale_to: useSettled(servings) }, false);
  // The recipe stays while a number is being typed, or is refused.
  const latest = useRef(answer.reply);
  latest.current = answer.reply ?? latest.current;
  return whenLoaded({ ...answer, reply: latest.current }, ({ foods: [recipe], warnings }) => {
    const { name } = recipe;
    const scaled = { food_id: id, scale_to: servings };
    /** @type {(tool: "save_recipe" | "change_kitchen", args: object, view: string) => () => unknown} */
    const writeAndGo = (tool, args, view) => () =>
      write(tool, { ...scaled, ...args }, { what: name, done: `Cooked ${name}.`, subject: id }).then(
        () => go(view),
        () => {},
      );
    const eat = async () => openAdding(page, { first: (await call("find_foods", { food_ids: [id] })).foods[0] });
    const field = /** @type {const} */ ({
      name: "servings",
      label: "Servings",
      type: "number",
      value: servings ?? recipe.servings,
    });
    const buttons = [
      isOffered("enter_meal") && action("Log it", eat, "primary"),
      isOffered("change_kitchen") && [
        button("Cook a batch", writeAndGo("save_recipe", { name, batch: true }, "kitchen/pantry")),
        button("List what it lacks", writeAndGo("change_kitchen", { action: "list" }, "kitchen/list")),
        link("Cost it", "kitchen/costing", { recipe: id, servings }),
      ],
    ];
    return [
      heading(titled(name), recipeFacts(recipe)),
      macroLine({ ...recipe.nutrition, kcal: 0 }),
      warnings?.map(({ message }) => el("p.notice.bad", titled(message))),
      recipe.servings !== undefined && el(".inputs", formField(field, setServings)),
      !!answer.error && h(Failure, { error: answer.error }),
      howToCook(recipe),
      recipe.built_in && el("p.soft", "A model wrote this dish, and no kitchen has tested it."),
      recipe.source_url?.match(/^https?:/i) &&
        el("p", tagged("a", { href: recipe.source_url, rel: "noreferrer" }, "Where it is from")),
      el(".wrap", isWaiting(id) ? el("span.soft", "Saving…") : buttons),
    ];
  });
}

function RecipeList() {
  const [typed, setTyped] = useState("");
  const answer = useReply("search_foods", { query: `${useSettled(typed)} recipe`, limit: MOST_LISTED }, false);
  const row = (/** @type {Recipe} */ recipe) =>
    tagged(
      "li",
      { onClick: () => scrollTo(0, 0) },
      link(titled(recipe.name), "kitchen/recipes", { recipe: recipe.food_id }),
      el("p.soft", recipeFacts(recipe)),
    );
  return [
    heading("Recipes", "Those that you have given Claude come first, then the built-in dishes"),
    formField({ name: "query", label: "Find by name", type: "search", value: typed }, setTyped),
    whenLoaded(answer, ({ foods }) => {
      const recipes = foods.filter(({ food_id }) => /^(recipe|dish)_/.test(food_id));
      if (!recipes.length)
        return empty("No recipes here", "Give Claude a recipe, a page or a photo, and ask it to save it.");
      return [
        el("ul.rows", recipes.map(row)),
        recipes.length === MOST_LISTED && el("p.soft", "Find the others by name."),
      ];
    }),
  ];
}

export function RecipesView() {
  const { recipe: id } = usePage().settings;
  return columns(id && card(h(RecipeDetail, { id, key: id })), card(h(RecipeList, null)));
}

export function CostingView() {
  const { recipe, servings } = usePage().settings;
  const answer = useExtra("cost_recipe", recipe ? { food_id: recipe, scale_to: servings } : undefined);
  const calculator = (/** @type {Results["cost_recipe"] | undefined} */ reply) =>
    h(Calculator, { reply, input: {}, isInChat: false, key: recipe });
  return columns(card(recipe ? whenLoaded(answer, calculator) : calculator(undefined)));
}
