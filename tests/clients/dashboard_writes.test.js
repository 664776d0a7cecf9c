// Writes on a slow line, and on one that fails.
import assert from "node:assert/strict";
import { test } from "node:test";

import { until } from "./support/browser.js";
import { badLine, dashboards, gestures } from "./support/dashboard.js";
import { eat, fillKitchen } from "./support/sample.js";

const { open } = dashboards();
const water = async (client) => (await client.use("get_day")).water_ml;

test("every tap counts once, in order, though requests and replies are slow or lost", async () => {
  const { page, press, sees, client } = await open();
  await sees("This diary is empty");
  const line = Object.assign(await badLine(page), { delay: 300, next: ["unanswered", "lost", "unanswered"] });
  await page.getByRole("button", { name: "+ 250 ml: water" }).click({ clickCount: 3 });
  await press("+ 500 ml: water");
  await sees(/Not saved yet: 250.ml of water and 3 more/);
  await sees("That makes 1250 ml of water for the day.");
  assert.deepEqual(
    line.sent.map((call) => call.arguments.value),
    [250, 250, 250, 250, 250, 500],
  );
  line.next = ["unanswered"];
  await press("Undo");
  await sees("Undone.");
  assert.equal(await water(client), 750);
});

test("a meal that is logged with no connection is sent when the page is next opened", async () => {
  const { page, press, sees, pick, client, address, kcal } = await open();
  const line = await badLine(page);
  await press("+ Add food");
  await pick("banana", /^Banana1\swhole/);
  line.isDown = true;
  await press(/^Log 1 food/);
  await sees(/will be sent again, even if you close this/);
  await press("Close");
  await press("+ 250 ml: water");
  await page.close();
  assert.equal(await kcal(), 0);
  line.isDown = false;
  for (const visit of [1, 2]) {
    const again = await page.context().newPage();
    await again.goto(address.href);
    await gestures(again).sees(visit === 1 ? /That makes 250 ml/ : "Banana × 1");
    await again.close();
  }
  assert.deepEqual([await kcal(), await water(client), line.sent.length], [105, 250, 2]);
});

test("a question that comes after the form is closed is put on the page", async () => {
  const { page, press, sees, kcal } = await open("", (client) => eat(client, 100, "banana"));
  await press(/^Add: /);
  await press(/^Banana/);
  const line = Object.assign(await badLine(page), { isDown: true });
  await press(/^Log 1 food/);
  await press("Close");
  line.isDown = false;
  await sees(/Not saved: .*Is this a second helping\?/);
  await press("Save it anyway");
  await sees(/^Logged 89/);
  assert.equal(await kcal(), 178);
});

test("things are listed and ticked faster than the line answers, and a batch is cooked once", async () => {
  const { page, press, sees, field, client, address } = await open("kitchen/list", (client) =>
    fillKitchen(client, false),
  );
  const line = Object.assign(await badLine(page), { delay: 300, next: ["unanswered"] });
  const foods = ["cheddar", "butter", "spinach"];
  for (const food of foods) {
    await field("Food or anything else").fill(food);
    await field("Food or anything else").press("Enter");
  }
  await sees("3 things");
  line.next = ["unanswered", "unanswered"];
  for (const food of foods) await press(new RegExp(`^Got it: ${food}`));
  await sees("Nothing to buy");
  await page.goto(`${address}#kitchen/recipes`);
  await page.getByRole("link", { name: "Red lentil dal", exact: true }).click();
  line.next = ["unanswered"];
  await press("Cook a batch");
  await sees(/4 servings left/);
  const { stock, batches } = await client.use("get_pantry");
  assert.deepEqual([stock.length, stock.some(({ lots }) => lots), batches.length], [3, false, 1]);
});

test("what is typed outlasts a refresh, and what is saved last is what is stored", async () => {
  const { page, field, client } = await open("settings", (client) =>
    client.use("update_profile", { allergies: ["milk"] }),
  );
  const line = Object.assign(await badLine(page), { delay: 400 });
  for (const typed of ["", "milk"]) {
    await field("Allergies").fill(typed);
    await field("Allergies").press("Enter");
  }
  await page.getByText("Saved.").waitFor();
  assert.deepEqual([line.sent.length, (await client.use("update_profile")).settings.allergies], [2, ["milk"]]);

  await field("Likes").fill("leeks");
  await field("Name").focus();
  await client.use("update_profile", { dislikes: ["olives"] });
  await until(async () => (await field("Dislikes").inputValue()) === "olives");
  assert.equal(await field("Likes").inputValue(), "leeks");
});
