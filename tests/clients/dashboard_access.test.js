// How the dashboard is reached: its address, a proxy, a phone, another browser, and a server that fails.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { createServer } from "node:https";
import { join } from "node:path";
import { test } from "node:test";

import axe from "axe-core";

import { launchFirefox } from "./support/browser.js";
import { VIEWS, dashboards, gestures, mainFlow } from "./support/dashboard.js";
import { fillDiary, fillKitchen, meal, weighed } from "./support/sample.js";

const { home, open, browser } = dashboards();

// fetch would not send another Host.
function statusAt(address, path, headers = {}, body) {
  return new Promise((resolve, reject) => {
    const options = { method: body ? "POST" : "GET", headers: { "Content-Type": "application/json", ...headers } };
    request(new URL(path, address), options, (response) => resolve(response.resume().statusCode))
      .on("error", reject)
      .end(body);
  });
}

test("it goes on when a second member is added, and a bookmark outlasts a restart", async () => {
  const client = await home.connect(home.addMember("first"));
  await client.use("log_food", meal([weighed(100, "banana")], { at: "2025-06-10" }));
  const page = await browser().newPage();
  const { sees, press } = gestures(page);
  await page.goto(`${await home.serve(["dashboard"])}#day?date=2025-06-11`);
  await sees("first’s diary");
  home.addMember("second");
  await press("Day before");
  await sees("Banana 100 g");

  await home.stopLast();
  await home.serve(["dashboard"], { MACROMCP_USERNAME: "first" });
  await page.reload();
  await sees("Banana 100 g");
  await page.goBack();
  await sees("Nothing logged");
  const other = await home.serve(["dashboard"], { MACROMCP_USERNAME: "second" });
  assert.equal(await statusAt(other, `/dashboard${new URL(page.url()).search}`), 401);
  await page.close();
});

test("it refuses a request with no token, a wrong one, or a foreign Host or Origin", async () => {
  const { address } = await open();
  const statusOf = (...given) => statusAt(address, ...given);
  const own = address.pathname + address.search;
  const signed = { "X-MacroMCP-Token": address.searchParams.get("token") };
  const call = (headers) => statusOf("/dashboard/call", headers, '{"name": "get_day"}');
  assert.deepEqual([await statusOf(own), await call(signed)], [200, 200]);
  assert.deepEqual([await statusOf("/dashboard"), await statusOf(`${own}0`), await call({})], [401, 401, 401]);
  for (const foreign of [{ Host: `other.example:${address.port}` }, { Origin: "https://other.example" }]) {
    assert.deepEqual([await statusOf(own, foreign), await call({ ...signed, ...foreign })], [403, 403]);
  }
});

test("a slow call shows as loading, and a proxy's error is not a sign-out", async () => {
  const { page, press, sees } = await open("", (client) => client.use("log_food", meal([weighed(100, "banana")])));
  await sees("Banana 100 g");
  await page.route("**/dashboard/call", () => {});
  await press("Day before");
  await page.getByRole("status", { name: "Loading" }).first().waitFor();
  assert.equal(await page.getByText("Banana 100 g").count(), 0);
  for (const [status, words] of [
    [502, /Can’t reach the server/],
    [401, /You are signed out/],
  ]) {
    await page.route("**/dashboard/call", (route) => route.fulfill({ status, body: "no" }));
    await press("Day before");
    await sees(words);
  }
  await page.unrouteAll({ behavior: "ignoreErrors" });
  await sees(/The last entry is on|Nothing logged/);
  await page.close();
});

test("behind a TLS proxy it signs in to the bookmarked view, works, and can go on a home screen", async (context) => {
  const [key, cert] = ["key", "cert"].map((name) => join(home.scratch, `${name}.pem`));
  execFileSync(
    "openssl",
    ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=127.0.0.1", "-keyout", key, "-out", cert],
    { stdio: "ignore" },
  );
  const inside = createServer();
  await once(inside.listen(0, "127.0.0.1"), "listening");
  const { port } = inside.address();
  await once(inside.close(), "close");
  const proxy = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (incoming, outgoing) => {
    const { method, headers, url: path } = incoming;
    const onward = request({ host: "127.0.0.1", port, method, headers, path }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(onward.on("error", () => outgoing.writeHead(502).end()));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const site = `https://127.0.0.1:${proxy.address().port}`;
  home.run(["user", "password", home.addMember("away")], "a long enough password\n");
  await home.serve(["serve", "--http", String(port), "--public-url", site]);

  const page = await browser().newPage({
    ignoreHTTPSErrors: true,
    viewport: { width: 360, height: 700 },
    hasTouch: true,
  });
  context.after(() => page.close().then(() => proxy.close().closeAllConnections()));
  const { press, sees } = gestures(page);
  await page.goto(`${site}/dashboard#kitchen/pantry`);
  await page.getByLabel("Name").fill("away");
  await page.getByLabel("Password").fill("a long enough password");
  await press("Sign in");
  await sees("The pantry is empty");
  await page.getByRole("link", { name: "Day" }).click();
  await mainFlow(page);

  const { data, errors } = await (await page.context().newCDPSession(page)).send("Page.getAppManifest");
  const { start_url, display, icons } = JSON.parse(data);
  assert.deepEqual([errors, start_url, display], [[], "/dashboard", "standalone"]);
  assert.equal((await page.request.get(site + icons[0].src)).headers()["content-type"], "image/png");
  await home.stopLast();
  await sees(/Can’t reach the server/);
});

test("the main flow works in Firefox", async (context) => {
  const address = await home.serve(["dashboard", "--port", "0"], { MACROMCP_USERNAME: home.addMember("fox") });
  const firefox = await launchFirefox();
  context.after(() => firefox.close());
  const page = await firefox.newPage();
  await page.goto(address.href);
  await mainFlow(page);
  const { press, sees, field } = gestures(page);
  await page.goto(`${address}#kitchen/list`);
  await field("Food or anything else").fill("foil");
  await press("Add to the list");
  await press("Got it: foil");
  await sees("Nothing to buy");
});

// Run in the page: the words that are drawn over two lines.
function brokenWords() {
  const [texts, broken] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), []];
  while (texts.nextNode())
    for (const { 0: word, index } of texts.currentNode.data.matchAll(/\p{L}{2,}/gu)) {
      const range = new Range();
      range.setStart(texts.currentNode, index);
      range.setEnd(texts.currentNode, index + word.length);
      if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) broken.push(word);
    }
  return broken;
}

test("every view, empty and full, fits a phone in whole words, has 44 px targets, and passes axe in both themes", async () => {
  const faults = [];
  const fill = async (client) => {
    await fillDiary(client, 8);
    await fillKitchen(client);
  };
  for (const filling of [undefined, fill]) {
    const { page, address, errors, press } = await open("", filling, { viewport: { width: 360, height: 740 } });
    const inspect = async (place) => {
      await page.locator(".card h2").first().waitFor();
      await page.getByRole("status", { name: "Loading" }).first().waitFor({ state: "detached" });
      await page.evaluate(axe.source);
      for (const colorScheme of ["light", "dark"]) {
        await page.emulateMedia({ colorScheme });
        const { violations } = await page.evaluate(() => window.axe.run());
        faults.push(...violations.map(({ id, nodes }) => `${place} ${colorScheme} ${id}: ${nodes[0].html}`));
      }
      const small = await page
        .locator("a, button, input:not([type=checkbox]), label.check, select, summary")
        .evaluateAll((controls) =>
          controls
            .filter((control) => control.checkVisibility() && Math.min(control.offsetWidth, control.offsetHeight) < 44)
            .map((control) => control.outerHTML),
        );
      faults.push(...small.map((html) => `${place} small: ${html}`));
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, place);
      const text = await page.locator("body").innerText();
      assert.doesNotMatch(text, /undefined|NaN|null|\[object|did not work|[a-z]_[a-z]|\[\d\]/, place);
      faults.push(...(await page.evaluate(brokenWords)).map((word) => `${place} breaks ${word}`));
    };
    if (filling) {
      await press("Edit: Lunch");
      await inspect("editing");
      await press("Close");
      await press("+ Add food");
      await page.locator("button.pick").last().click();
      await inspect("adding");
    }
    for (const view of VIEWS) {
      await page.goto(`${address}#${view}`);
      await page.reload();
      await inspect(view);
    }
    assert.deepEqual(errors, []);
    await page.close();
  }
  assert.deepEqual(faults, []);
});
