// Planning, shopping and cooking on the page.
import assert from "node:assert/strict";
import { test } from "node:test";

import { until } from "./support/browser.js";
import { dashboards } from "./support/dashboard.js";
import { fillKitchen } from "./support/sample.js";

const { open } = dashboards();
const listOf = async (client) => (await client.use("shop", { action: "list" })).items;

test("a plan with a guest outlasts the view, and once kept it is read, swapped, shopped for and logged", async () => {
  const { page, press, sees, field, client, address, kcal } = await open("settings");
  await field("Guest’s name").fill("Mia");
  await field("Servings").fill("0,5");
  await field("Eats with us").check();
  await press("Save guest");
  await sees(/0.5 servings · every day/);
  await page.goto(`${address}#kitchen/week`);
  await field("For").selectOption("3");
  await press("Plan");
  await sees(/Mia: 0.5 servings/);
  await page.reload();
  await press("Keep it");
  await sees(/^On the calendar/);
  await page.reload();
  const dishes = page.locator("li .spread > :first-child b");
  const first = await dishes.first().innerText();
  await press(/^Swap: /);
  await until(async () => (await dishes.first().innerText()) !== first);
  await page
    .getByText(/^What to cook/)
    .first()
    .click();
  await page.locator("ol li").first().waitFor();

  const lists = [];
  for (const time of [1, 2]) {
    await page.goto(`${address}#kitchen/week`);
    await press("List what it lacks");
    await sees("Shopping list");
    lists[time] = await listOf(client);
  }
  assert.deepEqual([lists[1].length > 3, lists[2]], [true, lists[1]]);
  await press("Got it all");
  await sees("Nothing to buy");
  await page.goto(`${address}#kitchen/week`);
  await press(/^Log it: /);
  await sees("Eaten");
  assert.ok((await kcal()) > 200);
  await press("Undo");
  await page.getByRole("button", { name: /^Log it: / }).waitFor();
  assert.equal(await kcal(), 0);
});

test("a tick takes a price and an amount, a pack reaches the pantry, and each can be undone", async () => {
  const { page, press, sees, field, client, address } = await open("kitchen/list", (client) =>
    client.use("shop", { action: "propose", items: [{ food: "butter" }, { food: "foil" }] }),
  );
  const pantry = async () => {
    const { stock, spending } = await client.use("get_pantry", { include: ["spending"] });
    return [spending.spent, ...stock.map(({ name, grams }) => `${grams} g ${name}`).sort()];
  };
  await press("Approve");
  await field("Food or anything else").fill("pasta");
  await field("Amount").fill("2");
  await press("Add to the list");
  await press(/^Got it: butter/);
  await press(/^Edit: pasta/);
  await field("Price").fill("£0.85");
  await field("Amount").fill("500");
  await press("Got it");
  await sees(/The pantry now has 500 g pasta/);
  assert.deepEqual(await pantry(), [0.85, "250 g butter, salted", "500 g pasta, dry"]);
  await press("Undo");
  await sees("Undone.");
  assert.deepEqual(await pantry(), [0, "250 g butter, salted"]);
  await press("Edit: foil");
  await press("Take it off the list");
  await sees("1 thing");
  assert.deepEqual(
    (await listOf(client)).map(({ grams, cost }) => [grams, cost]),
    [[1000, undefined]],
  );

  await page.goto(`${address}#kitchen/pantry`);
  await field("Food").fill("cheddar");
  await field("Price").fill("2,80");
  await press("Add to the pantry");
  await press(/^Edit: butter/);
  await field("What is left").fill("90");
  await field("Use by").fill("2040-03-01");
  await press("Save");
  await sees("1 Mar 2040");
  await press("Edit: cheddar");
  await press("Throw it out");
  await sees("Most wasted");
  assert.deepEqual(await pantry(), [2.8, "90 g butter, salted"]);
});

test("a batch is of the servings that are typed, and a number that is refused leaves the recipe", async () => {
  const { page, press, sees, field, client } = await open("kitchen/recipes", (client) => fillKitchen(client, false));
  await sees(/built in/);
  await page.getByRole("link", { name: "Red lentil dal", exact: true }).click();
  await field("Servings").fill("0");
  await sees(/must be at least/);
  await sees("Fry the rest");
  await field("Servings").fill("6");
  await press("Cook a batch");
  await sees(/6 servings left/);
  await press("Undo");
  await sees("The pantry is empty");
  assert.equal((await client.use("get_pantry")).batches, undefined);
});
