// Replies that stay up to date. A view holds no copy of the diary, only the latest reply.

import { useEffect, useState } from "preact/hooks";

import { failed, loading } from "../parts.js";
import { call } from "./server.js";

/** @import { Arguments, Child } from "../host.js" */
/** @import { Results } from "../results.js" */
/**
 * @template T
 * @typedef {{ reply?: T, error?: unknown }} Answer A reply outlasts a later error
 */

const REFRESH_MS = 5000;
/** @type {Set<(isAfterWrite: boolean) => Promise<void>>} */
const readers = new Set();

/** Resolves once everything on show has been read again. */
export async function refresh(isAfterWrite = true) {
  await Promise.all([...readers].map((read) => read(isAfterWrite)));
}

/** Follows what the chat and the housemates do, and the turn of the day. */
export function keepRefreshing() {
  const tick = () => document.hidden || refresh(false);
  document.addEventListener("visibilitychange", tick);
  setInterval(tick, REFRESH_MS);
}

/**
 * @template T
 * @param {unknown} key What is loaded. The answer for another key is never given
 * @param {() => Promise<T>} load
 * @param {boolean} [isPolled] Or else it is read again only after a write
 * @returns {Answer<T>}
 */
export function useLoad(key, load, isPolled = true) {
  const name = JSON.stringify(key);
  const [answer, setAnswer] = useState(/** @type {Answer<T> & { name?: string }} */ ({}));
  useEffect(() => {
    let [asked, answered, hasFailed] = [0, 0, false];
    /** @param {boolean} isAfterWrite */
    const read = async (isAfterWrite) => {
      // On a slow line, polls must not pile up.
      if (!isAfterWrite && (answered < asked || !(isPolled || hasFailed))) return;
      const turn = ++asked;
      const outcome = await load().then(
        (reply) => ({ reply, error: undefined }),
        (error) => ({ error }),
      );
      if (turn < answered || !readers.has(read)) return;
      [answered, hasFailed] = [turn, !!outcome.error];
      setAnswer((earlier) => ({ ...(earlier.name === name && earlier), ...outcome, name }));
    };
    readers.add(read);
    read(true);
    return () => void readers.delete(read);
  }, [name]);
  return answer.name === name ? answer : {};
}

/**
 * @template {keyof Results} Tool
 * @param {Tool} tool
 * @param {Arguments} args
 * @param {boolean} [isPolled]
 */
export function useReply(tool, args, isPolled) {
  return useLoad([tool, args], () => call(tool, args), isPolled);
}

/**
 * @template T
 * @param {Answer<T>} answer
 * @param {(reply: T) => Child} show
 */
export function whenLoaded({ reply, error }, show) {
  return reply !== undefined ? show(reply) : error ? failed(error) : loading();
}
