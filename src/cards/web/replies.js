// Reads a tool's result, whichever parts of it a host passes on.

import { titled } from "./format.js";

/** @import { Results } from "./results.js" */
/**
 * @typedef {Results["log_food"]["problems"][number]} Problem
 * @typedef {{ isError?: boolean, structuredContent?: any, content?: { type: string, text?: string }[] }} ToolResult
 */

/**
 * A problem's own message is for the model. These are for the faults, which have no question.
 * @type {Record<string, string>}
 */
const FAULTS = {
  unresolved_food: "A food here has no known figures.",
  unresolved_amount: "It is not known what that amount weighs. Give it in grams or another unit.",
  impossible_nutrition: "Those figures are more than the food’s weight can hold. Check them.",
  unclaimed_text: "Something that you said is not in this entry.",
  unanchored_item: "This has a food that you did not mention.",
};

/** @param {Pick<Problem, "code" | "question">} problem */
export function problemText({ code, question }) {
  return question ?? FAULTS[code] ?? "This does not match what you said.";
}

/** An error of the server's. Its `message` is for people, without the path of the `field` at fault. */
export class Refusal extends Error {
  /** @param {{ code?: string, message: string, field?: string | null, problems?: Problem[] }} error */
  constructor({ code, message, field, problems = [] }) {
    super([...new Set(problems.map(problemText))].join(" ") || titled(message.slice(field ? field.length + 2 : 0)));
    this.code = code;
    this.field = field ?? undefined;
    this.problems = problems;
  }

  /** The codes that a yes would accept. Undefined unless every problem is a question. */
  get accept() {
    const { problems } = this;
    return problems.length && problems.every(({ question }) => question) ? problems.map(({ code }) => code) : undefined;
  }
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Undefined if the host sent nothing readable. Throws the tool's own error.
 * @param {ToolResult} result
 * @returns {any}
 */
export function replyIn(result) {
  const text = result.content?.find((block) => block.type === "text")?.text;
  let reply = result.structuredContent;
  try {
    reply ??= JSON.parse(text ?? "");
  } catch {
    // The host has cut the text short, or put its own in its place.
  }
  if (result.isError || reply?.error)
    throw new Refusal(reply?.error ?? { message: text || "The server gave no reason." });
  return reply;
}

/**
 * What the server put in this document, such as its token.
 * @param {string} name
 */
export function pageFact(name) {
  return document.querySelector(`meta[name="${name}"]`)?.getAttribute("content") ?? "";
}
