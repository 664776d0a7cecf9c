// A card, the buttons on it, and what it keeps between replies.

import { createContext, h } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";

import { el, tagged } from "./dom.js";
import { messageOf } from "./replies.js";

/** @import { Child, Host } from "./host.js" */
/** @typedef {() => Promise<unknown>} Work */

const TYPING_PAUSE_MS = 150;

export const HostContext = createContext(/** @type {Host} */ ({}));
const AttemptContext = createContext(/** @type {(work: Work) => Promise<void>} */ (async () => {}));

export function useHost() {
  return useContext(HostContext);
}

/** @param {{ error: unknown }} props */
export function Failure({ error }) {
  const notice = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => notice.current?.scrollIntoView({ block: "nearest" }), [error]);
  return tagged("p.notice.bad", { role: "alert", ref: notice }, messageOf(error));
}

/**
 * It runs one piece of its buttons' work at a time, and shows why that failed.
 * @param {{ children?: Child }} props
 */
export function Card({ children }) {
  const [failure, setFailure] = useState(/** @type {unknown} */ (undefined));
  const [isBusy, setBusy] = useState(false);
  const isWorking = useRef(false);
  /** @param {Work} work */
  const attempt = async (work) => {
    if (isWorking.current) return;
    isWorking.current = true;
    setBusy(true);
    setFailure(undefined);
    await work().catch(setFailure);
    isWorking.current = false;
    setBusy(false);
  };
  return tagged(
    "section.card",
    { "aria-busy": isBusy },
    h(AttemptContext.Provider, { value: attempt }, children),
    !!failure && h(Failure, { error: failure }),
  );
}

/** @param {Child[]} children */
export function card(...children) {
  return h(Card, null, ...children);
}

/**
 * @param {string} label
 * @param {() => unknown} pressed
 * @param {string} [classes]
 * @param {string} [subject] For a screen reader, where several buttons have one label
 */
export function button(label, pressed, classes = "", subject = "") {
  // The second half of a double click would land on whatever has taken this button's place.
  const onClick = (/** @type {MouseEvent} */ event) => event.detail < 2 && pressed();
  const name = subject ? `${label}: ${subject}` : undefined;
  return tagged(`button.${classes}`, { type: "button", "aria-label": name, onClick }, label);
}

/** @param {{ label: string, work: Work, classes: string, subject: string }} props */
function Action({ label, work, classes, subject }) {
  const attempt = useContext(AttemptContext);
  return button(label, () => attempt(work), classes, subject);
}

/**
 * A button whose card waits for its work.
 * @param {string} label
 * @param {Work} work
 * @param {string} [classes]
 * @param {string} [subject]
 */
export function action(label, work, classes = "", subject = "") {
  return h(Action, { label, work, classes, subject });
}

/**
 * For what cannot be undone: the first press only asks.
 * @param {{ label: string, question: string, work: Work }} props
 */
export function ConfirmedAction({ label, question, work }) {
  const [isAsking, setAsking] = useState(false);
  const answers = [action("Yes", work, "small"), button("No", () => setAsking(false), "small")];
  return el("span.wrap", isAsking ? [el("span", question), answers] : button(label, () => setAsking(true)));
}

/** @type {Map<string, any>} */
const picks = new Map();

/**
 * What the user has picked, which outlasts the card for as long as the page is open.
 * @template T
 * @param {string} name
 * @param {T} usual
 * @returns {[T, (picked: T) => void]}
 */
export function usePicked(name, usual) {
  const [picked, setPicked] = useState(/** @type {T} */ (picks.get(name) ?? usual));
  return [picked, (value) => (picks.set(name, value), setPicked(value))];
}

/**
 * The reply to a read that adds to a card. Undefined until it comes, or if `args` are.
 * @template {keyof import("./results.js").Results} Tool
 * @param {Tool} tool
 * @param {object | undefined} args
 * @param {unknown} [stamp] It is asked again when this changes
 */
export function useExtra(tool, args, stamp) {
  const host = useHost();
  const key = JSON.stringify(args);
  const [answer, setAnswer] = useState(
    /** @type {{ key?: string, reply?: import("./results.js").Results[Tool], error?: unknown }} */ ({}),
  );
  useEffect(() => {
    let isWanted = true;
    if (args)
      host.call(tool, args).then(
        (reply) => isWanted && setAnswer({ key, reply }),
        (error) => isWanted && setAnswer({ key, error }),
      );
    return () => void (isWanted = false);
  }, [key, stamp]);
  return answer.key === key ? answer : {};
}

/**
 * The value as it was once typing paused.
 * @template T
 * @param {T} value
 * @param {number} [pause]
 */
export function useSettled(value, pause = TYPING_PAUSE_MS) {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), pause);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
