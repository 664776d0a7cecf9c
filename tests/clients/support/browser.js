// Headless Chromium, and the official AppBridge as a card's host.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

import { buildSync } from "esbuild";
import { chromium, firefox } from "playwright-core";

// What a host allows a card by default.
const POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";

const bridgeScript = buildSync({
  stdin: {
    contents: 'import * as apps from "@modelcontextprotocol/ext-apps/app-bridge"; window.apps = apps;',
    resolveDir: fileURLToPath(new URL("..", import.meta.url)),
  },
  bundle: true,
  write: false,
}).outputFiles[0].text;

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const args = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--use-fake-device-for-media-stream"];
  return chromium.launch({ executablePath, args });
}

// The system's own build, over WebDriver BiDi; Playwright 1.66 sends a command that it lacks. Names resolve to loopback.
export function launchFirefox() {
  const executablePath = process.env.FIREFOX ?? execFileSync("which", ["firefox-esr"], { encoding: "utf8" }).trim();
  const firefoxUserPrefs = { "network.dns.forceResolve": "127.0.0.1" };
  return firefox.launch({ channel: "moz-firefox", executablePath, firefoxUserPrefs });
}

async function host({ html, args, result, theme }) {
  const frame = document.querySelector("iframe");
  const capabilities = { serverTools: {}, message: { text: {} }, updateModelContext: { text: {} } };
  const bridge = new window.apps.AppBridge(null, { name: "host", version: "1" }, capabilities, {
    hostContext: { theme },
  });
  bridge.oncalltool = window.callTool;
  bridge.onmessage = ({ content }) => window.record("said", content[0].text);
  bridge.onupdatemodelcontext = ({ content }) => window.record("told", content[0].text);
  bridge.onsizechange = ({ height }) => (frame.style.height = `${height}px`);
  const ready = new Promise((resolve) => (bridge.oninitialized = resolve));
  await bridge.connect(new window.apps.PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = html;
  await ready;
  await bridge.sendToolInput({ arguments: args });
  if (result) await bridge.sendToolResult(result);
  window.bridge = bridge;
}

// Calls the tool and shows its card. `passOn` stands for what a host does to the result, and `via` for where it
// sends the card's own calls.
export async function showCard(browser, client, tool, args, options = {}) {
  const {
    theme = "light",
    width = 620,
    scale = 1,
    passOn = (result) => result,
    via = (call) => client.callTool(call),
  } = options;
  const uri = (await client.listTools()).tools.find(({ name }) => name === tool)._meta.ui.resourceUri;
  const { text } = (await client.readResource({ uri })).contents[0];
  const result = await client.callTool({ name: tool, arguments: args });

  const page = await browser.newPage({ viewport: { width, height: 400 }, locale: "en-GB", deviceScaleFactor: scale });
  page.setDefaultTimeout(20_000);
  const shown = {
    page,
    reply: result.structuredContent,
    card: page.frameLocator("iframe"),
    calls: [],
    said: [],
    told: [],
    errors: [],
  };
  page.on("pageerror", (error) => shown.errors.push(error));
  await page.exposeFunction("record", (list, words) => (shown[list].push(words), {}));
  await page.exposeFunction("callTool", async (call) => {
    const answer = await via(call);
    shown.calls.push({ ...call, reply: answer.structuredContent });
    return answer;
  });
  await page.setContent(
    '<body style="margin:0"><iframe sandbox="allow-scripts" style="display:block;width:100%;border:0"></iframe>',
  );
  await page.addScriptTag({ content: bridgeScript });
  const html = text.replace("<head>", `<head><meta http-equiv="Content-Security-Policy" content="${POLICY}">`);
  const failed = new Promise((_, reject) => {
    setTimeout(() => reject(new Error(`the card for ${tool} did not start: ${shown.errors}`)), 20_000).unref();
  });
  await Promise.race([page.evaluate(host, { html, args, result: passOn(result), theme }), failed]);
  return shown;
}

export async function until(condition) {
  for (const deadline = Date.now() + 20_000; !(await condition());) {
    if (Date.now() > deadline) throw new Error(`gave up waiting for ${condition}`);
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
}
