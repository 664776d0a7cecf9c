// A new member with their dashboard open.
import { after, afterEach, before } from "node:test";

import { launch } from "./browser.js";
import { Home } from "./server.js";

export const VIEWS = ["day", "trends", "body", "training", "settings", "settings/data"].concat(
  ["week", "list", "pantry", "recipes", "costing"].map((name) => `kitchen/${name}`),
);

export const PHONE = { width: 390, height: 844 };

export function dashboards(start = launch) {
  const home = new Home();
  let [browser, members] = [undefined, 0];
  before(async () => (browser = await start()));
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
  after(async () => {
    await browser.close();
    await home.close();
  });

  // `fill` runs before the page opens.
  async function open(hash = "", fill = async () => {}, options = {}) {
    const name = home.addMember(`member${++members}`);
    const client = await home.connect(name);
    const today = (await client.use("get_day")).date;
    const ago = (days) => new Date(Date.parse(today) - days * 86_400_000).toISOString().slice(0, 10);
    await fill(client, ago);
    const address = await home.serve(["dashboard", "--port", "0"], { MACROMCP_USERNAME: name });
    const page = await (await browser.newContext({ locale: "en-GB", viewport: PHONE, ...options })).newPage();
    page.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 30_000));
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => /Security Policy/.test(message.text()) && errors.push(message.text()));
    await page.goto(`${address}#${hash}`);
    return {
      name,
      client,
      ago,
      address,
      page,
      errors,
      ...gestures(page),
      kcal: async (date) => (await client.use("get_day", { date })).totals.kcal,
    };
  }
  return { home, open, browser: () => browser };
}

export function gestures(page) {
  // With a dialog open, the rest of the page is out of reach.
  const within = page.locator("body:not(:has(dialog[open])), dialog[open]");
  const press = (name) =>
    within
      .getByRole("button", { name, exact: typeof name === "string" })
      .first()
      .click();
  const field = (label) =>
    within
      .locator("label", { hasText: new RegExp(`^${label}`) })
      .locator("input, select")
      .last();
  return {
    press,
    field,
    sees: (text) => page.getByText(text).filter({ visible: true }).first().waitFor(),
    lacks: (text) => page.getByText(text).first().waitFor({ state: "detached" }),
    closed: () => page.getByRole("dialog").waitFor({ state: "detached" }),
    // Searches, and picks the food whose row starts so.
    async pick(query, row) {
      await field("Food or barcode").fill(query);
      await within.locator("button.pick", { hasText: row }).first().click();
    },
  };
}

// Stands between the page and the server. `next` says what becomes of the next writes: each is "lost" on the way there,
// or its reply is ("unanswered"). While `isDown` nothing gets through, and `delay` slows everything.
export async function badLine(page) {
  const line = { next: [], delay: 0, isDown: false, sent: [] };
  await page.context().route("**/dashboard/call", async (route) => {
    const call = route.request().postDataJSON();
    const isWrite = "request_id" in call.arguments || "user_said" in call.arguments || "clear" in call.arguments;
    const fate = line.isDown ? "lost" : isWrite && line.next.shift();
    if (fate === "lost") return route.abort();
    if (isWrite) line.sent.push(call);
    await new Promise((resolve) => setTimeout(resolve, line.delay));
    const response = await route.fetch().catch(() => undefined);
    await (fate || !response ? route.abort() : route.fulfill({ response })).catch(() => {});
  });
  return line;
}

// Adds, corrects, removes and restores a food, in whichever browser and however it was reached.
export async function mainFlow(page) {
  const { press, sees, pick } = gestures(page);
  await press("+ Add food");
  await press("Lunch");
  await pick("banana", /^Banana1\swhole/);
  await page.getByLabel("Unit of banana").selectOption("g");
  await page.getByLabel("Amount of banana").fill("200");
  await press(/^Log 1 food · 178/);
  await sees("Banana 200 g");
  await press("Edit: Lunch");
  await page.getByLabel("Amount of banana").fill("100,5");
  await press("Save");
  await sees("Banana 100.5 g");
  await press("Edit: Lunch");
  await press("Remove meal");
  await page.getByText("1 removed").click();
  await press("Restore: banana");
  await sees("Banana 100.5 g");
  await page.getByRole("link", { name: "Trends" }).click();
  await sees("1 of 30 days");
}
