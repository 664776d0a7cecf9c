// The views over a range of days.

import { h } from "preact";

import { card } from "../card.js";
import { el, tagged } from "../dom.js";
import { dayName } from "../format.js";
import { choice } from "../parts.js";
import { TrainingCard } from "../training.js";
import { TrendsCard } from "../trends.js";
import { WeightCard } from "../weight.js";
import { go, here, link, shifted } from "./address.js";
import { usePage } from "./context.js";
import { DatePicker, FIRST_DATE, columns } from "./layout.js";
import { useLoad, useReply, whenLoaded } from "./live.js";
import { Measuring } from "./measuring.js";
import { call } from "./server.js";
import { Goal } from "./targets.js";

const SPANS = { Week: 7, Month: 30, Year: 365 };

/** The dates that the address asks for, and the controls that change them. */
function useRange() {
  const { settings, facts } = usePage();
  const days = Number(settings.days) || SPANS.Month;
  const to = settings.to ?? facts.today;
  const from = settings.from ?? shifted(to, 1 - days);
  const open = (/** @type {Record<string, string>} */ range) => go(here().path, range);
  const spans = Object.entries(SPANS).map(([name, count]) =>
    choice(name, count === days && !settings.from && !settings.to, () => open({ days: String(count) })),
  );
  const pickers = [
    h(DatePicker, { label: "From", date: from, min: FIRST_DATE, max: to, picked: (date) => open({ from: date, to }) }),
    h(DatePicker, {
      label: "To",
      date: to,
      min: from,
      max: shifted(facts.today, 7),
      picked: (date) => open({ from, to: date }),
    }),
  ];
  const controls = el(
    ".controls",
    tagged(".wrap", { role: "group", "aria-label": "Range" }, spans),
    el(".wrap", pickers),
  );
  return { range: { from, to }, controls };
}

/** The latest day with food, if there is any. */
export async function lastLogged() {
  return (await call("search_log", { limit: 1 })).meals[0]?.date;
}

/**
 * @param {string | undefined} last
 * @param {string} what
 */
function linkToLast(last, what) {
  return last && el("p", link(`See the month up to ${dayName(last)}, ${what}`, here().path, { to: last }));
}

export function TrendsView() {
  const { range, controls } = useRange();
  const input = { ...range, include: ["top_foods", "period_targets", "limits"] };
  const answer = useLoad(input, async () => {
    const reply = await call("get_trends", input);
    return { reply, last: reply.days_logged ? undefined : await lastLogged() };
  });
  const content = whenLoaded(answer, ({ reply, last }) => [
    h(TrendsCard, { reply, input }),
    linkToLast(last, "the last day with food"),
  ]);
  return [controls, columns(card(content))];
}

export function BodyView() {
  const { today } = usePage().facts;
  const { range: input, controls } = useRange();
  const content = whenLoaded(useReply("get_profile", input), (reply) => h(WeightCard, { reply, input }));
  return [controls, columns(card(content), [card(h(Measuring, { date: today })), card(h(Goal, null))])];
}

export function TrainingView() {
  const { range: input, controls } = useRange();
  const answer = useLoad(input, async () => {
    const reply = await call("get_training", input);
    return { reply, last: reply.workouts.length ? undefined : (await call("get_training", {})).workouts[0]?.date };
  });
  const content = whenLoaded(answer, ({ reply, last }) => [
    h(TrainingCard, { reply, input, key: reply.earlier_to }),
    linkToLast(last, "the last workout"),
  ]);
  return [controls, columns(card(content))];
}
