// The page's one way to the data.

import { pageFact, replyIn } from "../replies.js";

/** @import { Host } from "../host.js" */

const ANSWER_MS = 20_000;

/** No answer came, so the same call may work later. */
export class NoAnswer extends Error {}

/**
 * @param {string} path
 * @param {RequestInit} request
 */
async function post(path, request) {
  const headers = { "X-MacroMCP-Token": pageFact("token"), ...request.headers };
  const response = await fetch(path, { ...request, method: "POST", headers }).catch(() => null);
  if (response?.status === 401) throw new NoAnswer("You are signed out. Open the dashboard again.");
  if (response?.status === 413) throw new Error("That is too much to send at once.");
  const reply = response?.ok && (await response.json().catch(() => null));
  if (!reply) throw new NoAnswer("Can’t reach the server. Check that it is running, and that you are online.");
  return replyIn({ structuredContent: reply });
}

/** @type {Host["call"]} */
export function call(name, args) {
  return post("/dashboard/call", {
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ name, arguments: args }),
    signal: AbortSignal.timeout(ANSWER_MS),
  });
}

/** @param {string} tool */
export function isOffered(tool) {
  return pageFact("tools").split(" ").includes(tool);
}
