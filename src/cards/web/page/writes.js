// The one path for every write. Writes go in order, each again and again until it is answered, and they wait in the
// browser's storage meanwhile, so that closing the page loses none. The server stores a repeated one once.

import { useEffect, useState } from "preact/hooks";

import { Refusal, messageOf, pageFact } from "../replies.js";
import { refresh } from "./live.js";
import { outcomeOf } from "./outcomes.js";
import { NoAnswer, call } from "./server.js";

/** @import { Arguments } from "../host.js" */
/** @import { Results } from "../results.js" */
/** @import { Call, Outcome } from "./outcomes.js" */
/**
 * @typedef {object} About
 * @property {string} what Names it while it waits: "250 ml of water"
 * @property {string} [done] What to say afterwards, if the reply has nothing better
 * @property {string} [subject] The thing on show that it is about
 * @property {Call | null} [undo] If it does not follow from the reply. Null if there is none
 *
 * @typedef {Call & About & { key: string, madeAt: number }} Write
 * @typedef {{ waiting: Write[], hitch?: string, latest?: Outcome, failures: { write: Write, error: unknown }[] }} State
 */

const PREFIX = `macromcp write ${encodeURIComponent(pageFact("member"))} `;
/** These take no request_id, because a repeat changes nothing. */
const SAFE_TO_REPEAT = ["commit_log", "update_profile"];
/** The server remembers a write for seven days. */
const LIFE_MS = 6 * 86_400_000;
const [FIRST_PAUSE_MS, LONGEST_PAUSE_MS] = [500, 10_000];

/** @type {State} */
let state = { waiting: [], failures: [] };
/** @type {Set<(state: State) => void>} */
const watchers = new Set();
/** @type {Promise<unknown>} */
let last = Promise.resolve();
let lastMadeAt = 0;

/** @param {Partial<State>} change */
function update(change) {
  state = { ...state, ...change };
  watchers.forEach((watcher) => watcher(state));
}

export function useWrites() {
  const [seen, setSeen] = useState(state);
  useEffect(() => {
    watchers.add(setSeen);
    setSeen(state);
    return () => void watchers.delete(setSeen);
  }, []);
  return seen;
}

/** Says whether a write about something is still on its way. */
export function useIsWaiting() {
  const { waiting } = useWrites();
  return (/** @type {string} */ subject) => waiting.some((write) => write.subject === subject);
}

/**
 * A browser may refuse storage, and then writes wait only while the page is open.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** @param {Write} write */
async function sendUntilAnswered({ tool, args, madeAt }) {
  for (let pause = FIRST_PAUSE_MS; Date.now() - madeAt < LIFE_MS; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    try {
      return await call(tool, args);
    } catch (error) {
      if (!(error instanceof NoAnswer || (error instanceof Refusal && error.code === "unavailable"))) throw error;
      update({ hitch: messageOf(error) });
    }
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
  throw new Error("This waited for days without an answer. Check whether it is in the diary.");
}

/**
 * Resolves once its effect is on show.
 * @param {Write} write
 */
async function enqueue(write) {
  update({ waiting: [...state.waiting, write], latest: undefined });
  const answered = last
    .then(() => sendUntilAnswered(write))
    .finally(() => {
      withStorage((storage) => storage.removeItem(write.key));
      update({ hitch: undefined });
    });
  last = answered.catch(() => {});
  const others = () => state.waiting.filter((other) => other !== write);
  try {
    const reply = await answered;
    await refresh();
    const { text = write.done ?? "Saved.", warning, undo } = outcomeOf(write, reply);
    const warnings = [state.latest?.warning, warning].filter(Boolean).join(" ");
    const latest = { text, warning: warnings, undo: write.undo === undefined ? undo : (write.undo ?? undefined) };
    update({ waiting: others(), latest });
    return reply;
  } catch (error) {
    update({ waiting: others(), failures: [...state.failures, { write, error }] });
    refresh();
    throw error;
  }
}

/**
 * The page shows a failure, so nobody has to wait for this.
 * @template {keyof Results} Tool
 * @param {Tool} tool
 * @param {Arguments} args
 * @param {About} about
 * @returns {Promise<Results[Tool]>}
 */
export function write(tool, args, about) {
  const id = crypto.randomUUID();
  lastMadeAt = Math.max(lastMadeAt + 1, Date.now());
  const sent = SAFE_TO_REPEAT.includes(tool) ? args : { ...args, request_id: id };
  const made = { ...about, tool, args: sent, key: `${PREFIX}${lastMadeAt} ${id}`, madeAt: lastMadeAt };
  withStorage((storage) => storage.setItem(made.key, JSON.stringify(made)));
  const reply = enqueue(made);
  reply.catch(() => {});
  return /** @type {Promise<any>} */ (reply);
}

/** Sends what was still waiting when the page was last closed. */
export function resumeWrites() {
  const kept = withStorage((storage) => Object.entries(storage).filter(([key]) => key.startsWith(PREFIX)));
  for (const [, text] of kept?.sort() ?? []) enqueue(JSON.parse(text)).catch(() => {});
}

/** @param {unknown} error */
export function dismissFailure(error) {
  update({ failures: state.failures.filter((failure) => failure.error !== error) });
}

export function dismissOutcome() {
  update({ latest: undefined });
}
