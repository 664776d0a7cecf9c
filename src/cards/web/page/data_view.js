// Bringing a history in and taking it away, backups, and food tables.

import { h } from "preact";
import { useState } from "preact/hooks";

import { ConfirmedAction, Failure, button, card } from "../card.js";
import { el, tagged } from "../dom.js";
import { amount, dayName } from "../format.js";
import { beside, folded, heading, section } from "../parts.js";
import { usePage } from "./context.js";
import { form, formField } from "./forms.js";
import { columns } from "./layout.js";
import { refresh, useLoad, whenLoaded } from "./live.js";
import { download, runTask } from "./tasks.js";

/** @import { Field, Values } from "./forms.js" */
/** @import { Outcome, Watcher } from "./tasks.js" */
/**
 * @typedef {object} Standing
 * @property {{ import_id: string, at: string, undone: boolean, added: number, files: string[] }[]} imports
 * @property {string} backups
 * @property {string | null} backup_folder
 * @property {boolean} may_keep_all
 * @property {{ id: string, title: string, credit: string, is_added: boolean }[]} tables
 */

const FROM_THE_FILE = { "": "As the file shows" };
/** @type {Field[]} */
const IMPORT_OPTIONS = [
  { name: "date_order", label: "Date order", options: { ...FROM_THE_FILE, dmy: "Day first", mdy: "Month first" } },
  { name: "decimal", label: "Decimal mark", options: { ...FROM_THE_FILE, point: "Point", comma: "Comma" } },
  { name: "weight_unit", label: "Weight unit", options: { ...FROM_THE_FILE, kg: "kg", lb: "lb" } },
  { name: "columns", label: "Column choices, as in calories=Intake; date=1", isWide: true },
];

/** One task at a time, with its progress and then its outcome on show. */
function useTask() {
  const [state, setState] = useState(/** @type {{ progress?: string, outcome?: Outcome, error?: unknown }} */ ({}));
  const { progress, outcome, error } = state;
  const told =
    outcome &&
    el(
      ".notice.good",
      el("b", outcome.say),
      outcome.remarks.map((remark) => el("span", remark)),
    );
  return {
    awaitsYes: outcome?.awaits_yes,
    forget: () => progress || setState({}),
    notice: [
      tagged("div", { role: "status" }, progress ? el("p.notice", `${progress}…`) : told),
      !!error && h(Failure, { error }),
    ],
    /** @param {(watcher: Watcher) => Promise<Outcome>} work */
    async run(work) {
      if (progress) return;
      setState({ progress: "Working" });
      setState(
        await work((progress) => setState({ progress })).then(
          (outcome) => ({ outcome }),
          (error) => ({ error }),
        ),
      );
      refresh();
    },
  };
}

/**
 * @param {string} label
 * @param {boolean} multiple
 * @param {(files: File[]) => void} picked
 */
function filePicker(label, multiple, picked) {
  const onChange = (/** @type {{ target: HTMLInputElement }} */ { target }) => picked([...(target.files ?? [])]);
  return el("label.field", el("span", label), tagged("input", { type: "file", multiple, onChange }));
}

/** @param {{ imports: Standing["imports"] }} props */
function Importing({ imports }) {
  const { awaitsYes, forget, notice, run } = useTask();
  const [files, setFiles] = useState(/** @type {File[]} */ ([]));
  const [options, setOptions] = useState(/** @type {Values} */ ({}));
  /** @type {(chosen: File[], isAgreed: boolean) => unknown} */
  const start = (chosen, isAgreed) => {
    const { columns: choices = "", ...given } = Object.fromEntries(
      Object.entries(options).filter(([, value]) => value),
    );
    const asked = { ...given, columns: choices.split(/\s*;\s*/).filter(Boolean), is_agreed: isAgreed };
    return chosen.length && run((watcher) => runTask("import", asked, chosen, watcher));
  };
  const option = (/** @type {Field} */ field) =>
    formField({ ...field, value: options[field.name] }, (value) => [
      setOptions({ ...options, [field.name]: value }),
      forget(),
    ]);
  /** @param {Standing["imports"][number]} earlier */
  const row = ({ import_id: id, at, added, files: names }) => {
    const about = el(
      "span",
      names.slice(0, 3).join(", "),
      el("span.soft.size", `${amount(added)} added on ${dayName(at.slice(0, 10))}`),
    );
    const work = () => run((watcher) => runTask("undo_import", { id }, [], watcher));
    return beside(about, h(ConfirmedAction, { key: id, label: "Take back", question: "All of it?", work }));
  };
  const standing = imports.filter(({ undone }) => !undone);
  return [
    heading("Import", "From MyFitnessPal, Cronometer, Apple Health, your own sheet and others"),
    filePicker("Files or a zip, as the app exported them", true, (chosen) => [setFiles(chosen), start(chosen, false)]),
    folded("import options", "If the file leaves something unsaid", el(".inputs", IMPORT_OPTIONS.map(option))),
    notice,
    files.length > 0 &&
      el(
        "div",
        awaitsYes
          ? button("Import it", () => start(files, true), "primary")
          : button("Check it again", () => start(files, false)),
      ),
    standing.length > 0 && section("Earlier imports", standing.map(row)),
  ];
}

function Exporting() {
  const { today } = usePage().facts;
  const { notice, run } = useTask();
  /** @type {Field[]} */
  const fields = [
    {
      name: "what",
      label: "As",
      options: { export: "Spreadsheets, in a zip", report: "A report to print" },
      isWide: true,
    },
    { name: "from", label: "From", type: "date" },
    { name: "to", label: "To", type: "date" },
  ];
  /** @param {Values} values */
  const save = ({ what, from, to }) => {
    const fileName = `macromcp-${what}-${today}.${what === "export" ? "zip" : "html"}`;
    return run((watcher) => download(what, { from: from || null, to: to || null }, fileName, watcher));
  };
  const hint = "With no dates, spreadsheets have everything and a report has four weeks";
  return [heading("Export", hint), form({ fields, verb: "Download", save }), notice];
}

/** @param {Standing} standing */
function Backups({ backups, backup_folder: folder, may_keep_all: mayKeepAll }) {
  const { today } = usePage().facts;
  const { awaitsYes, notice, run } = useTask();
  const [files, setFiles] = useState(/** @type {File[]} */ ([]));
  /** @type {(chosen: File[], isAgreed: boolean) => unknown} */
  const restore = (chosen, isAgreed) =>
    chosen.length && run((watcher) => runTask("restore", { is_agreed: isAgreed }, chosen, watcher));
  const moving = form({
    fields: [
      { name: "folder", label: "Folder for automatic backups", value: folder ?? "", isRequired: true, isWide: true },
    ],
    verb: "Use this folder",
    save: (asked) => run((watcher) => runTask("move_backups", asked, [], watcher)),
  });
  const backUp = () => run((watcher) => download("backup", {}, `macromcp-${today}.backup`, watcher));
  return [
    heading("Backups"),
    el("p", backups),
    mayKeepAll && [
      el("div", button("Download a backup", backUp)),
      folder && moving,
      filePicker("Restore a backup", false, (chosen) => [setFiles(chosen), restore(chosen, false)]),
    ],
    notice,
    awaitsYes &&
      el(
        "div",
        button("Replace the diary", () => restore(files, true), "primary"),
      ),
  ];
}

/** @param {{ tables: Standing["tables"] }} props */
function FoodTables({ tables }) {
  const { notice, run } = useTask();
  /** @param {Standing["tables"][number]} table */
  const row = ({ id, title, credit, is_added: isAdded }) => {
    const change = () => run((watcher) => runTask(isAdded ? "remove_table" : "add_table", { id }, [], watcher));
    return beside(el("span.soft", credit), button(isAdded ? "Remove" : "Add", change, "small", title));
  };
  return [
    heading("Food tables", "Your country’s table has its own foods, with their vitamins and minerals"),
    tables.map(row),
    notice,
  ];
}

export function DataView() {
  const answer = useLoad("standing", () => /** @type {Promise<Standing>} */ (runTask("standing")), false);
  const tables = answer.reply?.tables ?? [];
  return columns(
    [card(whenLoaded(answer, ({ imports }) => h(Importing, { imports }))), card(h(Exporting, null))],
    [
      card(whenLoaded(answer, (standing) => h(Backups, standing))),
      tables.length > 0 && card(h(FoodTables, { tables })),
    ],
  );
}
