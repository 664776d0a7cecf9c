// From nothing to an imported history, an export and a restore, with only a chat and a browser.
// MACROMCP_BUNDLED_BIN names a bundle's binary to do it with.
import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { launch } from "./support/browser.js";
import { PHONE, gestures } from "./support/dashboard.js";
import { eat } from "./support/sample.js";
import { Home } from "./support/server.js";

const homes = [new Home(process.env.MACROMCP_BUNDLED_BIN), new Home(process.env.MACROMCP_BUNDLED_BIN)];
let browser;
before(async () => (browser = await launch()));
after(async () => {
  await browser.close();
  for (const home of homes) await home.close();
});

async function openData(client) {
  const page = await browser.newPage({ viewport: PHONE, locale: "en-GB" });
  page.setDefaultTimeout(60_000);
  const { press, ...others } = gestures(page);
  await page.goto((await client.use("manage_data", { action: "dashboard" })).url);
  await press("Open the dashboard");
  await page.getByRole("link", { name: "Settings" }).click();
  await page.getByRole("link", { name: /^Import, export/ }).click();
  const downloaded = async (label) => {
    const [file] = await Promise.all([page.waitForEvent("download"), press(label)]);
    return {
      name: file.suggestedFilename(),
      buffer: readFileSync(await file.path()),
      mimeType: "application/octet-stream",
    };
  };
  return { page, press, downloaded, ...others };
}

test("a history is imported, exported, backed up and restored, here and on a new machine", async () => {
  const [home, newHome] = homes;
  const client = await home.connect("sam");
  const kcal = async (own, date) => (await own.use("get_day", { date })).totals.kcal;
  const path = join(home.scratch, "diary.csv");
  writeFileSync(path, "Date,Food,Calories\n2025-06-10,Toast,210\n2025-06-10,Soup,330\n");
  const { confirm_token } = await client.use("manage_data", { action: "import", path });
  await client.use("manage_data", { action: "import", path, confirm_token });

  const { page, press, sees, lacks, field, downloaded } = await openData(client);
  const sheet = (name, text) => ({ name, mimeType: "text/csv", buffer: Buffer.from(text) });
  await field("Files or a zip").setInputFiles([
    sheet("more.csv", "Date,Food,Calories\n01/02/2025,Pie,500\n"),
    sheet("weights.csv", "Date,Weight (kg)\n2025-02-01,80\n"),
  ]);
  await sees(/Give its date order/);
  await page.getByText("If the file leaves").click();
  await field("Date order").selectOption("dmy");
  await press("Check it again");
  await sees(/2 would be added/);
  assert.equal(await kcal(client, "2025-02-01"), 0);
  await press("Import it");
  await sees(/2 added, 0 already/);
  assert.deepEqual([await kcal(client, "2025-02-01"), await kcal(client, "2025-06-10")], [500, 540]);

  assert.match((await downloaded("Download")).buffer.toString("latin1"), /^PK[^]*macromcp-food.csv/);
  await field("As").selectOption("report");
  await field("To").fill("2025-06-10");
  assert.match((await downloaded("Download")).buffer.toString(), /540/);
  const backup = await downloaded("Download a backup");
  await field("Folder for automatic").fill(join(home.scratch, "safe"));
  await press("Use this folder");
  await sees(/They go to .*safe/);
  assert.equal(readdirSync(join(home.scratch, "safe")).length, 1);

  await press("Take back");
  await press("Yes");
  await lacks("diary.csv");
  await eat(client, 100, "banana");
  await field("Restore a backup").setInputFiles(backup);
  await sees(/sam loses 3 entries/);
  assert.equal(await kcal(client, "2025-06-10"), 0);
  await press("Replace the diary");
  await sees(/The backup is restored/);
  assert.deepEqual([await kcal(client, "2025-06-10"), await kcal(client)], [540, 0]);

  const newClient = await newHome.connect();
  const elsewhere = await openData(newClient);
  await elsewhere.field("Restore a backup").setInputFiles(backup);
  await elsewhere.sees(/The backup is restored/);
  assert.equal(await kcal(newClient, "2025-06-10"), 540);
  await (await openData(newClient)).sees("sam’s diary");
});
