// Adding food on the page, and changing what was added.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";

import { until } from "./support/browser.js";
import { dashboards, gestures } from "./support/dashboard.js";
import { eat, meal, weighed } from "./support/sample.js";

const { home, open, browser } = dashboards();
const mealsOf = async (client, date) =>
  (await client.use("get_day", { date })).meals.map(({ type, logs }) => [
    type,
    ...logs.flatMap(({ items }) =>
      items.map(({ ingredients: [{ name, amount, unit }] }) => `${amount} ${unit} ${name}`),
    ),
  ]);

test("a known breakfast of three foods takes six taps, and is one meal with the amounts last used", async () => {
  const counted = (amount, unit, food) => ({
    said: `${amount} ${unit} ${food}`,
    ingredients: [{ food, amount, unit }],
  });
  const foods = [counted(2, "slice", "toast"), counted(200, "ml", "orange juice"), weighed(45, "cheddar")];
  const { page, press, client, closed, sees } = await open("", (client, ago) =>
    client.use("log_food", meal(foods, { at: `${ago(3)} 08:00` })),
  );
  for (const tap of ["+ Add food", "Breakfast", /^Toast/, /^Orange juice/, /^Cheddar/, /^Log 3 foods/])
    await press(tap);
  await closed();
  const breakfast = ["breakfast", "2 slice toast", "200 ml orange juice", "45 g cheddar"];
  assert.deepEqual(await mealsOf(client), [breakfast]);

  // More for that meal joins it, by either way in.
  for (const [taps, query, row] of [
    [["Add: Breakfast"], "ban", /^Banana1\swhole/],
    [["+ Add food", "Breakfast"], "semi skimmed milk", /^Semi-skimmed milk240\sml/],
  ]) {
    for (const tap of taps) await press(tap);
    await gestures(page).pick(query, row);
    await press(/^Log 1 food/);
    await closed();
  }
  assert.deepEqual(await mealsOf(client), [[...breakfast, "1 whole banana", "240 ml semi-skimmed milk"]]);
  await press("Undo");
  await sees("Undone.");
  assert.deepEqual(await mealsOf(client), [[...breakfast, "1 whole banana"]]);
});

test("yesterday's meal, quick calories and a label go in one meal, and the copy on offer is never stale", async () => {
  let yesterday;
  const { page, press, sees, field, client, closed, kcal } = await open("", async (client, ago) => {
    yesterday = await eat(client, 100, "banana", `${ago(1)} 19:00`);
  });
  await sees("Nothing logged");
  const changes = [{ item_id: yesterday.items[0].id, amount: 200 }];
  await client.use("supersede_log", { log_id: yesterday.log_id, utterance: "200 g", changes });
  await press("+ Add food");
  await press(/^Yesterday’s dinner.*178/);
  await press("Quick calories");
  await field("Energy").fill("1,200");
  await press("Add to the meal");
  await press("From a label");
  await field("Name").fill("Zorp bar");
  await field("Energy").fill("400");
  await field("Protein").fill("ten");
  await press("Add to the meal");
  await sees(/^Protein, g: "ten" must be a plain number/);
  for (const [label, figure] of Object.entries({ Protein: "10", Carbs: "45", Fat: "20", Salt: "0,5" }))
    await field(label).fill(figure);
  await press("Add to the meal");
  await page.getByLabel("Amount of Zorp bar").fill("50");
  await press(/^Log dinner · 1,578/);
  await closed();
  assert.deepEqual([await kcal(), (await mealsOf(client)).length], [1578, 1]);
});

test("a barcode is read by the camera, and its product is logged", async (context) => {
  const nutriments = { "energy-kcal_100g": 400, proteins_100g: 10, carbohydrates_100g: 45, fat_100g: 20 };
  const product = { code: "4000000000006", product_name: "Oat bar", nutriments };
  const service = createServer((_, response) =>
    response.setHeader("Content-Type", "application/json").end(JSON.stringify({ status: 1, product })),
  );
  await once(service.listen(0, "127.0.0.1"), "listening");
  context.after(() => service.close().closeAllConnections());
  const settings = {
    MACROMCP_USERNAME: home.addMember("scanner"),
    MACROMCP_OFF_URL: `http://127.0.0.1:${service.address().port}`,
  };
  const page = await browser().newPage({ permissions: ["camera"] });
  // Chromium on Linux has no detector. The camera is its own test pattern.
  await page.addInitScript((rawValue) => {
    window.BarcodeDetector = class {
      detect = async (video) => ((window.camera = video.srcObject).active ? [{ rawValue }] : []);
    };
  }, product.code);
  await page.goto((await home.serve(["dashboard", "--port", "0"], settings)).href);
  const { press, sees, closed } = gestures(page);
  await press("+ Add food");
  await press("Scan");
  await press(/^Oat bar/);
  await page.getByLabel("Amount of Oat bar").fill("50");
  await press(/^Log 1 food/);
  await closed();
  await sees("Oat bar 50 g");
  assert.equal(await page.evaluate(() => window.camera.active), false);
});

test("a meal of two entries moves as one to the day that is chosen, with another unit and another food", async () => {
  const { page, press, sees, field, pick, client, ago, closed } = await open("", async (client) => {
    const { meal } = await eat(client, 100, "banana", "today 12:30");
    await eat(client, 30, "cheddar", undefined, { meal_id: meal.id });
  });
  await press("Edit: Lunch");
  await page.getByLabel("Unit of banana").selectOption("whole");
  await page.getByLabel("Amount of banana").fill("2");
  await press("Swap: cheddar");
  await pick("brie", /^Brie/);
  await field("Date").fill(ago(90));
  await field("Time").fill("01:30");
  await field("Meal").selectOption("dinner");
  await press("Save");
  await closed();
  assert.deepEqual(await mealsOf(client, ago(90)), [["dinner", "2 whole banana", "30 g brie"]]);
  await page.getByRole("link", { name: /The last entry is on/ }).click();
  await sees("01:30");
  await press("Undo");
  await sees("Undone.");
  assert.deepEqual(await mealsOf(client), [["lunch", "100 g banana", "30 g cheddar"]]);
});

test("a typed amount is still questioned, and an edit that is abandoned leaves nothing", async () => {
  const { page, press, sees, client, kcal, closed } = await open("", (client) =>
    eat(client, 100, "cheddar", "today 12:30"),
  );
  const saveAmount = async (typed) => {
    await page.getByLabel("Amount of cheddar").fill(typed);
    await press("Save");
  };
  await press("Edit: Lunch");
  await saveAmount("lots");
  await sees(/^cheddar: "lots" must be a plain number/);
  await saveAmount("4000");
  await sees(/4000.*\?|4\skg.*\?|amounts right/);
  await press("Close");
  assert.deepEqual([(await client.use("get_day")).pending, Math.round((await kcal()) / 100)], [undefined, 4]);
  await press("Edit: Lunch");
  await saveAmount("4000");
  await press("Yes, save it");
  await closed();
  assert.ok((await kcal()) > 16_000);
});

test("a draft shows its date, and its amount is changed and logged on the page", async () => {
  const { page, press, sees, client, ago } = await open("", (client, ago) => {
    const items = [
      { said: "a bowl of rice", ingredients: [{ food: "rice", amount: 1, unit: "bowl", grams_per_unit: 350 }] },
    ];
    return client.use("log_food", meal(items, { at: `${ago(2)} 19:00` }));
  });
  await sees(new RegExp(`Rice · \\w+,? ${Number(ago(2).slice(8))} `));
  await press("Change: rice");
  await page.getByLabel("Unit of rice").selectOption("g");
  await page.getByLabel("Amount of rice").fill("200");
  await press("Log it");
  await until(async () => !(await client.use("get_day")).pending);
  assert.deepEqual(await mealsOf(client, ago(2)), [["dinner", "200 g rice"]]);
});
