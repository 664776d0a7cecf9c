// `npm run screenshots -- FOLDER` draws every card and every view of the dashboard: light and dark, narrow and wide.
import { launch, showCard } from "./support/browser.js";
import { VIEWS } from "./support/dashboard.js";
import { fillDiary, fillKitchen } from "./support/sample.js";
import { Home } from "./support/server.js";

const folder = process.argv[2] ?? "../../target/screenshots";
const scale = Number(process.env.SCALE ?? 1);
const [home, browser] = [new Home(), await launch()];

async function draw(client, name, [tool, args], options = {}) {
  for (const theme of ["light", "dark"]) {
    for (const width of [320, 620]) {
      const { page } = await showCard(
        browser,
        client,
        tool,
        { ...args, ...(["log_food", "shop"].includes(tool) && { request_id: name }) },
        { theme, width, ...options },
      );
      await page.waitForTimeout(300);
      await page.setViewportSize({ width, height: Math.ceil((await page.locator("iframe").boundingBox()).height) });
      await page.waitForTimeout(100);
      await page.screenshot({ path: `${folder}/${name}-${theme}-${width}.png` });
      await page.close();
    }
  }
}

try {
  const [client, newcomer] = await Promise.all(["sample", "new"].map((name) => home.connect(home.addMember(name))));
  for (const [name, call] of Object.entries(await fillDiary(client))) await draw(client, name, call, { scale });
  for (const tool of ["get_day", "get_profile", "get_pantry"]) await draw(newcomer, `empty-${tool}`, [tool, {}]);
  await draw(client, "error", ["get_day", { date: "soon" }]);
  await draw(client, "loading", ["get_day", {}], { passOn: () => null });
  await fillKitchen(client);
  for (const member of ["sample", "new"]) {
    const address = await home.serve(["dashboard", "--port", "0"], { MACROMCP_USERNAME: member });
    for (const colorScheme of ["light", "dark"]) {
      for (const width of [390, 1200]) {
        const page = await browser.newPage({ viewport: { width, height: 740 }, locale: "en-GB", colorScheme });
        for (const view of VIEWS) {
          await page.goto(`${address}#${view}`);
          await page.locator(".card h2").first().waitFor();
          await page.waitForTimeout(400);
          const path = `${folder}/dashboard-${member}-${view.replace("/", "-")}-${colorScheme}-${width}.png`;
          await page.screenshot({ path, fullPage: true });
        }
        await page.close();
      }
    }
  }
} finally {
  await browser.close();
  await home.close();
}
