// The cards in Chromium, hosted by the official AppBridge, against the real server.
import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { after, before, test } from "node:test";

import { launch, showCard, until } from "./support/browser.js";
import { fillDiary, meal, weighed } from "./support/sample.js";
import { Home } from "./support/server.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const home = new Home();
let browser;
let members = 0;

before(async () => (browser = await launch()));
after(async () => {
  await browser.close();
  await home.close();
});

const newMember = () => home.connect(home.addMember(`member${++members}`));
const button = ({ card }, name) => card.getByRole("button", { name });
const kcalToday = async (client) => (await client.use("get_day")).totals.kcal;
const draftOf = (...items) => meal(items, { preview: true });

// A card's token, as the server would make it with this expiry.
function signed(name, expiry) {
  const query = `select encode(key, 'hex'), id from macromcp.signing_key, macromcp.users where username = '${name}'`;
  const [key, id] = home.sql(query).split("|");
  return `${expiry}.${createHmac("sha256", Buffer.from(key, "hex")).update(`${expiry} card ${id}`).digest("hex")}`;
}

test("Log it commits once on a double click, and Undo takes it back", async () => {
  const client = await newMember();
  await client.use("update_profile", { always_confirm: true });
  const shown = await showCard(browser, client, "log_food", draftOf(weighed(100, "banana")));
  // Slow enough that the second click lands on Undo.
  await button(shown, "Log it").dblclick({ delay: 150 });
  await button(shown, "Undo").waitFor();
  assert.deepEqual(
    shown.calls.map((call) => [call.name, call.reply.confirmed_via]),
    [["commit_log", "app"]],
  );
  assert.equal(await kcalToday(client), 89);
  await until(() => shown.told.at(-1)?.includes(shown.calls[0].reply.log_id));

  await button(shown, "Undo").press("Enter");
  await shown.card.getByText("Removed").waitFor();
  assert.equal(await kcalToday(client), 0);
  await until(() => shown.told.at(-1).includes("removed"));
  await button(shown, "Restore").click();
  await button(shown, "Undo").waitFor();
  assert.equal(await kcalToday(client), 89);
});

test("each answer is a button that sends the server's id, and the last one logs the meal", async () => {
  const client = await newMember();
  const shown = await showCard(browser, client, "log_food", meal([weighed(100, "pasta"), weighed(80, "rice")]));
  await button(shown, /^Dry/).first().click();
  await shown.card.locator(".panel").getByText("475").waitFor();
  await assert.rejects(client.use("commit_log", { staging_id: shown.reply.staging_id }), /conflict/);
  await button(shown, /^Dry/).click();
  await button(shown, "Undo").waitFor();
  assert.deepEqual([await kcalToday(client), shown.calls.map(({ name }) => name)], [663, ["commit_log", "commit_log"]]);
});

test("a refused press shows why, and changes nothing", async () => {
  const client = await newMember();
  const args = draftOf(weighed(100, "banana"));
  const shown = await showCard(browser, client, "log_food", args);
  await client.use("log_food", { ...args, staging_id: shown.reply.staging_id });
  await button(shown, "Log it").click();
  assert.match(await shown.card.getByRole("alert").innerText(), /replaced/);
  assert.equal(await kcalToday(client), 0);
});

test("the margin slider recomputes through the server, and Use these numbers sends them", async () => {
  const ingredients = [{ name: "leek", amount: 500, unit: "g", price: 20, pack_amount: 1, pack_unit: "kg" }];
  const shown = await showCard(browser, await newMember(), "cost_recipe", { ingredients, servings: 4, margin_pct: 50 });
  await shown.card.getByRole("slider").fill("75");
  await shown.card.getByText("300% markup").waitFor();
  const { arguments: sent, reply } = shown.calls.at(-1);
  assert.deepEqual(
    [shown.reply.inputs_from, sent.margin_pct, reply.sale_price, reply.inputs_from],
    ["model", 75, 10, "app"],
  );
  await shown.card.getByText("From the chat: check them").waitFor();
  await shown.card.getByLabel("Pack price").fill("21");
  await shown.card.getByText("Typed here").waitFor();
  await shown.card.getByLabel("Pack price").fill("20");

  await shown.card.getByLabel("Waste %").fill("100");
  await shown.card.getByText(/leek, waste %: 100/).waitFor();
  await shown.card.getByLabel("Waste %").fill("50");
  await button(shown, "Use these numbers").click();
  await until(() => shown.said.length);
  assert.match(shown.said[0], /50% waste = 20\n.* 5 a serving.* Sale price 20, margin 75%/);
});

test("a plan's shortfall goes into a cart, which Approve lists unless it has changed", async () => {
  const client = await newMember();
  const shown = await showCard(browser, client, "plan_meal", { protein_g: { min: 30 }, foods: [{ food: "cod" }] });
  await button(shown, "Add to a cart").click();
  await button(shown, "Approve").waitFor();
  const items = [{ food: "cod", amount: 900, unit: "g" }];
  await client.use("shop", { action: "propose", cart_id: shown.calls[0].reply.cart_id, items });
  await button(shown, "Approve").click();
  assert.match(await shown.card.getByRole("alert").innerText(), /has changed/);
  assert.deepEqual((await client.use("shop", { action: "list" })).items, []);

  await button(shown, "Approve").click();
  await button(shown, "Mark as bought").click();
  await shown.card.getByText("In the pantry").waitFor();
  assert.equal(shown.calls.at(-1).reply.confirmed_via, "app");

  const plan = await showCard(browser, client, "plan_meal", { protein_g: { min: 30 } });
  await button(plan, "Log it").click();
  await button(plan, "Undo").waitFor();
  assert.equal(await kcalToday(client), plan.reply.totals.kcal);
  await button(plan, "Undo").click();
  await button(plan, "Restore").waitFor();
  assert.equal(await kcalToday(client), 0);
});

test("a result without structuredContent is read from its text, or asked for again", async () => {
  const client = await newMember();
  await client.use("log_food", meal([weighed(100, "banana")]));
  for (const [passOn, calls] of [
    [({ content }) => ({ content }), 0],
    [() => ({ content: [] }), 1],
  ]) {
    const shown = await showCard(browser, client, "get_day", {}, { passOn });
    await shown.card.getByText(/Banana 100/).waitFor();
    assert.equal(shown.calls.length, calls);
  }
  const write = await showCard(browser, client, "log_food", meal([weighed(50, "apple")]), {
    passOn: () => ({ content: [] }),
  });
  await write.card.getByRole("alert").waitFor();
  assert.equal(write.calls.length, 0);
});

test("a food named like markup is shown as text", async () => {
  const client = await newMember();
  const nutrition = { per: "100g", kcal: 200, protein_g: 12, carbs_g: 20, fat_g: 8, source: "user_stated" };
  const food = { food: MARKUP, amount: 100, unit: "g" };
  await client.use("save_food", { name: MARKUP, nutrition });
  await client.use("update_pantry", { changes: [{ action: "add", ...food }] });
  await client.use("log_sets", { sets: [{ exercise: MARKUP, reps: 5 }] });
  const args = {
    utterance: "",
    items: [{ from_photo: true, ingredients: [food] }],
    meal_name: MARKUP,
    from_pantry: false,
  };
  await client.use("commit_log", { staging_id: (await client.use("log_food", args)).staging_id });
  for (const call of [
    ["log_food", args],
    ["get_day", {}],
    ["get_trends", { include: ["top_foods"] }],
    ["get_training", {}],
    ["get_pantry", {}],
    ["plan_meal", { kcal: { min: 100 } }],
    ["shop", { action: "propose", items: [food] }],
    ["get_day", { date: MARKUP }],
  ]) {
    const { card, page } = await showCard(browser, client, ...call);
    await card.getByText(MARKUP).first().waitFor();
    assert.equal(await card.locator("img").count(), 0, call[0]);
    await page.close();
  }
});

test("a press is recorded as the app's only with the card's own token, in another process too", async () => {
  const name = home.addMember("twice");
  const [serving, answering, other] = await Promise.all([home.connect(name), home.connect(name), newMember()]);
  const key = "macromcp/card_token";
  const theirs = (await other.readResource({ uri: "ui://macromcp/entry-1.html" })).contents[0].text.match(
    /"token" content="([^"]+)/,
  )[1];
  const cases = [
    ["app", (token) => token],
    ["app", () => signed(name, 4_000_000_000)],
    ["model", () => undefined],
    ["model", (token) => `9${token}`],
    ["model", () => signed(name, 1_700_000_000)],
    ["model", () => theirs],
  ];
  for (const [at, [wanted, change]] of cases.entries()) {
    const via = (call) => answering.callTool({ ...call, _meta: { [key]: change(call._meta[key]) } });
    const shown = await showCard(browser, serving, "log_food", draftOf(weighed(100 + at, "banana")), { via });
    await button(shown, "Log it").click();
    await button(shown, "Undo").waitFor();
    assert.equal(shown.calls[0].reply.confirmed_via, wanted, `case ${at}`);
  }
});

test("every card, full or empty, fits 320 px, names its controls and follows the theme", async () => {
  const [client, newcomer] = [await newMember(), await newMember()];
  const full = Object.values(await fillDiary(client, 6)).map((call) => [client, ...call]);
  const empty = ["get_day", "get_trends", "get_profile", "get_training", "get_pantry"].map((tool) => [
    newcomer,
    tool,
    {},
  ]);
  for (const call of [...full, ...empty]) {
    const { page, card, errors } = await showCard(browser, ...call, { width: 320 });
    await card.getByRole("heading", { level: 2 }).waitFor();
    const body = card.locator("body");
    const background = () => body.evaluate((element) => getComputedStyle(element).backgroundColor);
    assert.equal(await background(), "rgb(255, 255, 255)");
    await page.evaluate(() => window.bridge.setHostContext({ theme: "dark" }));
    await until(async () => (await background()) === "rgb(30, 32, 33)");
    assert.equal(await body.evaluate(() => document.documentElement.scrollWidth), 320, call[1]);
    assert.doesNotMatch(await body.innerText(), /undefined|NaN|null|\[object/, call[1]);
    assert.doesNotMatch(await body.ariaSnapshot(), /- (button|textbox|spinbutton|slider|img)(:|$)/m, call[1]);
    await page.evaluate(() => window.bridge.teardownResource({}));
    assert.deepEqual(errors, []);
    await page.close();
  }
});

test("a cart that has changed is not bought, and cancelling asks first", async () => {
  const client = await newMember();
  const approved = async (food, cart_id) => {
    const cart = await client.use("shop", { action: "propose", cart_id, items: [{ food, amount: 300, unit: "g" }] });
    const step = { action: "approve", cart_id: cart.cart_id };
    return client.use("shop", { ...step, confirm_token: (await client.use("shop", step)).confirm_token });
  };
  const { cart_id } = await approved("cod");
  for (const [args, food] of [
    [{ cart_id }, "ham"],
    [{}, "rice"],
  ]) {
    const shown = await showCard(browser, client, "shop", { action: "list", ...args });
    await approved(food, cart_id);
    await button(shown, "Mark as bought").click();
    assert.match(await shown.card.getByRole("alert").innerText(), /This cart has changed/);
  }
  const shown = await showCard(browser, client, "shop", { action: "list", cart_id });
  await button(shown, "Cancel").click();
  await button(shown, "No").click();
  assert.deepEqual([shown.calls, (await client.use("get_pantry")).stock], [[], []]);
  await button(shown, "Cancel").click();
  await button(shown, "Yes").click();
  await shown.card.getByText("Cancelled").waitFor();
});

test("the calculator reads a decimal comma, and passes on the server's warning", async () => {
  const ingredients = [{ name: "leek", amount: 500, unit: "g", price: 1, pack_amount: 1, pack_unit: "kg" }];
  const { card } = await showCard(browser, await newMember(), "cost_recipe", { ingredients });
  await card.getByLabel("Pack price").fill("2,80");
  await card.locator(".panel").getByText("1.40").first().waitFor();
  await card.getByLabel("Pack unit").fill("");
  await card.getByText(/A pack of leek was taken as 1 g/).waitFor();
});
