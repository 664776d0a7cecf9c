// Reading a diary in the dashboard, and its settings.
import assert from "node:assert/strict";
import { test } from "node:test";

import { until } from "./support/browser.js";
import { dashboards, mainFlow } from "./support/dashboard.js";
import { eat, fillKitchen, meal } from "./support/sample.js";

const { home, open } = dashboards();

test("an empty diary says how to begin, and a food is added, corrected, removed and restored", async () => {
  const { page, sees, kcal, errors } = await open();
  await sees("Bring your history");
  await mainFlow(page);
  assert.deepEqual([await kcal(), errors], [89.4, []]);
});

test("it follows the chat and the turn of the day, and shows warnings, limits and drafts", async () => {
  const { press, sees, client, kcal, lacks, name } = await open("", async (client) => {
    await client.use("update_profile", { allergies: ["milk"], timezone: "Etc/GMT+12" });
    await client.use("set_targets", { limits: [{ nutrient: "sodium", max: 100 }] });
  });
  await sees("This diary is empty");
  await eat(client, 50, "cheddar");
  await sees(/may hold milk/);
  await sees(/at most 100 · .* over/);

  await Promise.all([eat(client, 80, "rice"), eat(client, 90, "couscous")]);
  await press("Drop it: couscous");
  await lacks(/^Couscous/);
  await press(/^Dry/);
  await sees("Rice, dry 80 g");
  assert.deepEqual([(await client.use("get_day")).pending, (await kcal()) > 300], [undefined, true]);

  home.sql(`update users set timezone = 'Etc/GMT-14' where username = '${name}'`);
  await sees(/The last entry is on/);
});

test("a weigh-in in stones, blood pressure, steps and a planned meal are added, and a check-in is answered", async () => {
  const { page, press, sees, field, client, address } = await open("", async (client, ago) => {
    await client.use("update_profile", { sex: "male", birth_date: "1990-01-01", height_cm: 180, activity: "light" });
    await client.use("log_measurement", { kind: "weight", value: 12, pounds: 7, at: ago(3) });
    await client.use("set_targets", { from: ago(9), kcal: 3000, per_week: 0 });
    for (const back of [1, 2, 3, 4]) await eat(client, 600, "banana", `${ago(back)} 08:00`);
    await fillKitchen(client);
  });
  await press(/^Log: /);
  await sees("Eaten");
  await field("Weight, stones").fill("12");
  await field("And pounds").fill("6,5");
  await press("Add weight");
  await sees("12 st 6.5 lb");
  await press("Steps");
  await field("Steps so far").fill("10.000");
  await press("Add steps");
  await press("Blood pressure");
  await field("Upper").fill("142");
  await field("Lower").fill("91");
  await press("Add blood pressure");
  await sees("142/91 mmHg");
  await press("Use 2,800 kcal");
  await sees("of 2,800 kcal");
  assert.equal((await client.use("get_day")).steps, 10_000);
  await page.goto(`${address}#body`);
  await page.getByRole("heading", { name: "Blood pressure" }).waitFor();
});

test("figures are whole, amounts are the user's own, and no name reorders them", async () => {
  const nutrition = { per: "100g", kcal: 200, protein_g: 12, carbs_g: 20, fat_g: 8, source: "user_stated" };
  const { page, sees, address } = await open("", async (client) => {
    await client.use(
      "log_food",
      meal([{ said: "250 ml whole milk", ingredients: [{ food: "whole milk", amount: 250, unit: "ml" }] }]),
    );
    for (const food of ["שניצל", "فلافل", "zorp\u202e"]) {
      const items = [{ from_photo: true, ingredients: [{ food, amount: 152, unit: "g", nutrition }] }];
      const { staging_id, problems } = await client.use("log_food", { utterance: "", items });
      await client.use("commit_log", { staging_id, accept: problems.map(({ code }) => code), user_said: "yes" });
    }
    await client.use("log_measurement", { kind: "weight", value: 12, pounds: 7 });
    await client.use("log_sets", { sets: [{ exercise: "run", distance_m: 10_000, seconds: 3125 }] });
    await client.use("update_pantry", {
      changes: [{ action: "add", food: "rice", amount: 1, unit: "kg", expires: "2040-03-01" }],
    });
  });
  await sees("Whole milk 250 ml");
  assert.doesNotMatch(await page.locator(".card").first().innerText(), /\d\.\d/);
  // From the left: the name, then 1, 5, 2 and g.
  const lefts = await page.getByText(/152/).evaluateAll((lines) =>
    lines.map(({ firstChild: text }) =>
      [1, ...[..."152g"].map((letter) => text.data.lastIndexOf(letter))].map((at) => {
        const range = new Range();
        range.setStart(text, at);
        range.setEnd(text, at + 1);
        return range.getBoundingClientRect().left;
      }),
    ),
  );
  assert.deepEqual([lefts.length, lefts], [3, lefts.map((line) => line.toSorted((one, other) => one - other))]);
  for (const [view, text] of [
    ["body", "12 st 7 lb"],
    ["training", "10 km in 52 min 5 s"],
    ["kitchen/pantry", "1 Mar 2040"],
  ]) {
    await page.goto(`${address}#${view}`);
    await sees(text);
  }
});

test("what was eaten and what is left add up to the target, once rounded", async () => {
  const { sees } = await open("", async (client) => {
    await client.use("set_targets", { kcal: 2000 });
    await eat(client, 150, "banana");
  });
  await sees("134 kcal");
  await sees("1,866 left");
});

test("a year of training is drawn whole and paged with every set, under all-time records", async () => {
  const { page, sees, press } = await open("training?days=365", async (client, ago) => {
    for (let back = 1; back <= 120; back++) {
      const sets = [{ exercise: "squat", reps: 5, weight: back === 35 ? 120 : 80, unit: "kg", count: 8 }];
      await client.use("log_sets", { sets, at: ago(2 * back) });
    }
  });
  await until(async () => (await page.locator("circle.dot").count()) === 120);
  const earlier = page.getByRole("button", { name: /Show those up to/ });
  assert.equal(await earlier.count(), 1);
  for (let rows = 0; await earlier.count();) {
    rows = await page.getByText(/8 sets of/).count();
    await earlier.click();
    await until(async () => (await page.getByText(/8 sets of/).count()) > rows);
  }
  assert.equal(await page.getByText(/8 sets of/).count(), 120);
  await press("Month");
  await sees("Best in these dates");
  assert.match(await page.locator(".figure", { hasText: "Best ever" }).innerText(), /120/);
});

test("a year's chart marks thin weeks, draws a target only where it held, and keeps its choices", async () => {
  const { page, press, sees, field } = await open("trends?from=2024-09-02&to=2025-08-31", async (client) => {
    await client.use("set_targets", { from: "2025-06-02", kcal: 2000, protein_g: 100 });
    for (const day of ["2024-10-01", "2025-06-09", "2025-06-10", "2025-06-11", "2025-06-12"])
      await eat(client, 500, "banana", day);
  });
  await sees(/2 Sept? 2024 – 31 Aug 2025/);
  await page.locator("rect.column").first().waitFor();
  assert.deepEqual([await page.locator("rect.column").count(), await page.locator("rect.faint").count()], [2, 1]);
  const [target, whole] = await Promise.all(
    ["path.goal", "line.grid"].map((shape) =>
      page
        .locator(shape)
        .first()
        .evaluate((drawn) => drawn.getBBox().width),
    ),
  );
  assert.equal(Math.round((52 * target) / whole), 13);

  await press("Protein");
  await page.getByText("Show as a table").click();
  await press("Show micronutrients");
  await sees("Micronutrients a day");
  const failures = [];
  page.on(
    "response",
    async (response) =>
      (await response.text().catch(() => "")).includes('"error"') && failures.push(response.request().postData()),
  );
  await field("From").press("ArrowRight");
  await field("From").press("ArrowRight");
  await field("From").pressSequentially("202", { delay: 700 });
  await field("From").press("5");
  await field("From").fill("2025-06-01");
  await sees("4 of 92 days");
  assert.deepEqual(failures, []);
  assert.equal(await page.getByRole("button", { name: "Protein" }).getAttribute("aria-pressed"), "true");
  await page.getByRole("columnheader", { name: "Protein a day" }).waitFor();
  await sees("Micronutrients a day");
});

test("a watched nutrient and a limit for a meal are set, and show in the day and in trends", async () => {
  const { page, press, sees, field, address } = await open("settings", (client) => eat(client, 200, "cheddar"));
  await field("At most").fill("1,000");
  await field("Each").selectOption("meal");
  await press("Set limit");
  await sees(/at most 1,000\smg a meal/);
  await page.goto(`${address}#day`);
  await sees(/^1,3\d\d\smg sodium$/);
  await page.goto(`${address}#trends`);
  await sees("1 meal over");
  await press("Sodium");
  await page.getByRole("img", { name: "Sodium a day, in mg" }).waitFor();
});

test("a day with a target of its own is the one that is changed, unless another is chosen", async () => {
  const weekdayOf = (date) => new Date(date).toLocaleDateString("en", { weekday: "short", timeZone: "UTC" });
  const { press, sees, field, client, ago } = await open("settings", async (client, ago) => {
    await client.use("set_targets", { kcal: 2000 });
    await client.use("set_targets", { kcal: 2500, weekdays: [weekdayOf(ago(0))] });
  });
  const targets = () =>
    Promise.all([0, -1].map(async (back) => (await client.use("get_day", { date: ago(back) })).targets.kcal));
  assert.equal(await field("Energy, kcal").inputValue(), "2500");
  await field("Energy, kcal").fill("2.600");
  await press("Save daily targets");
  await sees("Undo");
  assert.deepEqual(await targets(), [2600, 2000]);
  await field("For").selectOption("");
  assert.equal(await field("Energy, kcal").inputValue(), "2000");
  await field("Energy, kcal").fill("1900");
  await press("Save daily targets");
  await until(async () => (await targets()).join() === "2600,1900");
  await press("Undo");
  await until(async () => (await targets()).join() === "2600,2000");
});

test("an American's settings, weigh-in and goal are in their own units, and a refusal is in plain words", async () => {
  const { page, press, sees, field, client, address } = await open("settings");
  await field("Time zone").selectOption("America/Chicago");
  await field("Born").fill("1990-01-01");
  await field("Allergies").fill("milk, zorp");
  await press("Save profile");
  await sees(/These are not understood.*: zorp/);
  await field("Height, feet").fill("5");
  await field("And inches").fill("eleven");
  await press("Save profile");
  await sees(/^And inches: "eleven" must be a plain number/);
  await field("And inches").fill("11");
  await press("Save profile");
  await field("Water, fl oz").fill("64");
  await press("Save daily targets");
  await sees(/64 fl oz/);
  await page.goto(`${address}#body`);
  await field("Weight, lb").fill("180");
  await press("Add weight");
  await field("Goal, lb").fill("165");
  await field("A week, lb").fill("4");
  await press("Set goal");
  await sees(/^4 lb a week is more than 1%/);
  await field("A week, lb").fill("0,5");
  await press("Set goal");
  await sees(/Expect it around/);
  const { settings, goal, weight } = await client.use("get_profile");
  assert.deepEqual([settings.height_cm, weight.latest, goal.per_week], [180.34, 180, -0.5]);
});
