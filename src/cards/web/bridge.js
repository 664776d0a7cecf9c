// The view's side of MCP Apps: JSON-RPC with the host, over postMessage.

import { pageFact, replyIn } from "./replies.js";

/** @import { Arguments, Host } from "./host.js" */

const PATIENCE_MS = 90_000;
/** @type {Map<number, (message: any) => void>} */
const waiting = new Map();
let lastId = 0;

/** @param {object} message */
function post(message) {
  parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
}

/**
 * @param {string} method
 * @param {object} params
 * @returns {Promise<any>}
 */
function request(method, params) {
  const id = ++lastId;
  return new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error("No answer came. It is safe to try again.")), PATIENCE_MS);
    waiting.set(id, ({ result, error }) => (error ? reject(new Error(error.message)) : resolve(result)));
    post({ id, method, params });
  });
}

/** @param {{ theme?: string, styles?: { variables?: Record<string, string> } }} [context] */
function follow(context) {
  const { style } = document.documentElement;
  if (context?.theme) style.colorScheme = context.theme;
  for (const [name, value] of Object.entries(context?.styles?.variables ?? {})) style.setProperty(name, value);
}

/** @type {Host["call"]} */
async function call(name, args) {
  const _meta = { "macromcp/card_token": pageFact("token") };
  const reply = replyIn(await request("tools/call", { name, arguments: args, _meta }));
  if (!reply) throw new Error("The answer could not be read.");
  return reply;
}

/** @type {string[]} */
const told = [];

/** @type {Host} */
export const chat = {
  call,
  write: call,
  tell(text) {
    // Each update replaces the one before.
    told.push(text);
    request("ui/update-model-context", { content: [{ type: "text", text: told.join("\n") }] }).catch(() => {});
  },
};

/**
 * @param {(reply: any, input: Arguments) => Promise<void>} show The reply is undefined if none was passed on
 * @param {(error: unknown) => void} fail
 */
export async function connect(show, fail) {
  let input = {};
  /** @type {Record<string, (params: any) => unknown>} */
  const handlers = {
    "ui/notifications/host-context-changed": follow,
    "ui/notifications/tool-input": (params) => (input = params?.arguments ?? {}),
    "ui/notifications/tool-cancelled": () => fail("The call was cancelled."),
    "ui/notifications/tool-result": (result) => show(replyIn(result), input),
    "ui/resource-teardown": () => {},
    ping: () => {},
  };
  addEventListener("message", async ({ source, data }) => {
    if (source !== parent || data?.jsonrpc !== "2.0") return;
    if (!data.method) return waiting.get(data.id)?.(data);
    const isKnown = Object.hasOwn(handlers, data.method);
    if ("id" in data)
      post({ id: data.id, ...(isKnown ? { result: {} } : { error: { code: -32601, message: "Method not found" } }) });
    try {
      if (isKnown) await handlers[data.method](data.params);
    } catch (error) {
      fail(error);
    }
  });

  const appInfo = { name: "MacroMCP", version: "1" };
  const { hostContext, hostCapabilities } = await request("ui/initialize", {
    appInfo,
    appCapabilities: {},
    protocolVersion: "2026-01-26",
  });
  follow(hostContext);
  if (hostCapabilities?.message) {
    chat.say = async (text) => {
      const { isError } = await request("ui/message", { role: "user", content: [{ type: "text", text }] });
      if (isError) throw new Error("The chat did not take the message.");
    };
  }
  post({ method: "ui/notifications/initialized", params: {} });
  const reportSize = () =>
    post({
      method: "ui/notifications/size-changed",
      params: { height: Math.ceil(document.body.getBoundingClientRect().height) },
    });
  new ResizeObserver(reportSize).observe(document.body);
}
