// Calls of tools and of the page's own actions.

import { pageFact, replyIn } from "../replies.js";

/** @import { Host } from "../host.js" */

export const TOKEN_HEADER = "X-MacroMCP-Token";
const ANSWER_MS = 20_000;

/** No answer came, so the same call may work later. */
export class NoAnswer extends Error {}

/**
 * @param {number} [status] Absent or 0 if no answer came
 * @returns {Error}
 */
export function failureOf(status) {
  if (status === 401) return new NoAnswer("You are signed out. Open the dashboard again.");
  if (status === 413) return new Error("That is too much to send at once.");
  return new NoAnswer("Can’t reach the server. Check that it is running, and that you are online.");
}

/** @type {Host["call"]} */
export async function call(name, args) {
  const response = await fetch("/dashboard/call", {
    method: "POST",
    headers: { "Content-Type": "application/json", [TOKEN_HEADER]: pageFact("token") },
    body: JSON.stringify({ name, arguments: args }),
    signal: AbortSignal.timeout(ANSWER_MS),
  }).catch(() => null);
  const reply = response?.ok && (await response.json().catch(() => null));
  if (!reply) throw failureOf(response?.status);
  return replyIn({ structuredContent: reply });
}

/** @param {string} tool */
export function isOffered(tool) {
  return pageFact("tools").split(" ").includes(tool);
}
