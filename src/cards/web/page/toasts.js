// How the writes stand: what waits, what failed, and the latest that was stored, with its Undo.

import { useEffect } from "preact/hooks";

import { button } from "../card.js";
import { el, tagged } from "../dom.js";
import { Refusal, messageOf } from "../replies.js";
import { dismissFailure, dismissOutcome, useWrites, write } from "./writes.js";

/** @import { State } from "./writes.js" */

const [SHOWN_MS, MS_A_LETTER] = [8000, 60];

/** @param {State["failures"][number]} failure */
function failureToast({ write: failed, error }) {
  const accept = error instanceof Refusal && error.accept;
  const saveAnyway = () => {
    dismissFailure(error);
    write(failed.tool, { ...failed.args, accept }, failed);
  };
  return tagged(
    ".toast.bad",
    { role: "alert", key: failed.key },
    el("span", el("b", `Not saved: ${failed.what}. `), messageOf(error)),
    accept && button("Save it anyway", saveAnyway),
    button("Dismiss", () => dismissFailure(error)),
  );
}

export function Toasts() {
  const { waiting, hitch, latest, failures } = useWrites();
  useEffect(() => {
    if (!latest || latest.warning) return;
    const timer = setTimeout(dismissOutcome, SHOWN_MS + MS_A_LETTER * (latest.text ?? "").length);
    return () => clearTimeout(timer);
  }, [latest]);
  const undo = latest?.undo;
  const more = waiting.length > 1 ? ` and ${waiting.length - 1} more` : "";
  const progress = hitch
    ? `Not saved yet: ${waiting[0]?.what}${more}. ${hitch} It will be sent again.`
    : `Saving ${waiting[0]?.what}${more}…`;
  const stored = latest && [
    el("span", latest.text, latest.warning && el("b", ` ${latest.warning}`)),
    undo && button("Undo", () => write(undo.tool, undo.args, { what: "the undo", done: "Undone.", undo: null })),
    tagged("button", { type: "button", "aria-label": "Dismiss", onClick: dismissOutcome }, "×"),
  ];
  const isWarning = waiting.length ? hitch : latest?.warning;
  const content = waiting.length ? el("span", progress) : stored;
  return [
    failures.map(failureToast),
    tagged("div", { role: "status" }, content && el(`.toast.${isWarning ? "warn" : ""}`, content)),
  ];
}
