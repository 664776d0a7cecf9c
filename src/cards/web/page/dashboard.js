// The page around the views: whose it is, which is open, and what is on top of it.

import { h, render } from "preact";
import { useEffect, useState } from "preact/hooks";

import { HostContext, button, card } from "../card.js";
import { el, tagged } from "../dom.js";
import { titled } from "../format.js";
import { loading } from "../parts.js";
import { messageOf, pageFact } from "../replies.js";
import { openAdding } from "./add_food.js";
import { addressOf, useAddress } from "./address.js";
import { Dialog, PageContext } from "./context.js";
import { DataView } from "./data_view.js";
import { DayView } from "./day_view.js";
import { ListView } from "./list_view.js";
import { keepRefreshing, useReply } from "./live.js";
import { PantryView } from "./pantry_view.js";
import { BodyView, TrainingView, TrendsView } from "./ranges.js";
import { CostingView, RecipesView } from "./recipes.js";
import { call, isOffered } from "./server.js";
import { SettingsView } from "./settings.js";
import { Toasts } from "./toasts.js";
import { WeekView } from "./week_view.js";
import { resumeWrites, write } from "./writes.js";

/** @import { Child, Host } from "../host.js" */
/** @import { Page } from "./context.js" */

const VIEWS = [
  { path: "day", title: "Day", tool: "get_day", View: DayView },
  { path: "trends", title: "Trends", tool: "get_trends", View: TrendsView, hasRange: true },
  { path: "body", title: "Body", tool: "get_profile", View: BodyView, hasRange: true },
  { path: "training", title: "Training", tool: "get_training", View: TrainingView, hasRange: true },
  { path: "kitchen/week", title: "Week", tool: "plan_meal", View: WeekView },
  { path: "kitchen/list", title: "List", tool: "shop", View: ListView },
  { path: "kitchen/pantry", title: "Pantry", tool: "get_pantry", View: PantryView },
  { path: "kitchen/recipes", title: "Recipes", tool: "save_recipe", View: RecipesView },
  { path: "kitchen/costing", title: "Costing", tool: "cost_recipe", View: CostingView },
  { path: "settings", title: "Settings", tool: "update_profile", View: SettingsView },
  { path: "settings/data", title: "Import, export and backups", tool: "tasks", View: DataView },
].filter(({ tool }) => isOffered(tool));

/** @type {Host} */
const HOST = { call, write: (tool, args) => write(tool, args, { what: "your answer" }), tell() {} };

/**
 * The tabs of the groups, and those within the open one.
 * @param {(typeof VIEWS)[number]} open
 * @param {Page["settings"]} settings
 */
function tabsFor(open, settings) {
  const group = (/** @type {{ path: string }} */ { path }) => path.split("/")[0];
  /** @type {(view: typeof open, label: string, isOpen: boolean) => Child} */
  const tab = (view, label, isOpen) => {
    const href = addressOf(view.path, view.hasRange && open.hasRange ? settings : {});
    return tagged("a", { href, "aria-current": isOpen ? "page" : undefined }, label);
  };
  const firsts = VIEWS.filter((view) => view === VIEWS.find((other) => group(other) === group(view)));
  const siblings = VIEWS.filter((view) => group(view) === group(open));
  return [
    tagged(
      "nav.tabs",
      { "aria-label": "Views" },
      firsts.map((view) => tab(view, titled(group(view)), group(view) === group(open))),
    ),
    siblings.length > 1 &&
      tagged(
        "nav.tabs.inner",
        { "aria-label": titled(group(open)) },
        siblings.map((view) => tab(view, view.title, view === open)),
      ),
  ];
}

function Dashboard() {
  const address = useAddress();
  const { reply: facts, error } = useReply("page_facts", {});
  const [dialog, setDialog] = useState(
    /** @type {{ title: string, content: Child, key: string } | undefined} */ (undefined),
  );
  const view = VIEWS.find(({ path }) => path === address.path) ?? VIEWS[0];
  useEffect(() => {
    document.title = `${view.title} · MacroMCP`;
    setDialog(undefined);
  }, [address]);
  useEffect(() => scrollTo(0, 0), [view]);
  /** @type {Page | undefined} */
  const page = facts && {
    facts,
    settings: address.settings,
    open: (title, content) => setDialog({ title, content, key: crypto.randomUUID() }),
    close: () => setDialog((latest) => (latest === dialog ? undefined : latest)),
  };
  const [tabs, innerTabs] = tabsFor(view, address.settings);
  const withPage = (/** @type {Child} */ content) => page && h(PageContext.Provider, { value: page }, content);
  const add = page && isOffered("enter_meal") && button("+ Add food", () => openAdding(page), "primary.add");
  return [
    el("header.top", el("h1", `${facts?.name ?? pageFact("member")}’s diary`), tabs),
    el(
      "main",
      innerTabs,
      tagged("div", { role: "alert" }, !!error && el("p.notice.bad", messageOf(error))),
      withPage(h(view.View, { key: view.path })) ?? card(loading()),
      el(".corner", add, h(Toasts, null)),
    ),
    dialog && withPage(h(Dialog, { title: dialog.title, key: dialog.key }, dialog.content)),
  ];
}

if (pageFact("signed-in"))
  for (const [rel, file] of [
    ["manifest", "manifest.json"],
    ["icon", "icon.png"],
    ["apple-touch-icon", "icon.png"],
  ])
    document.head.append(Object.assign(document.createElement("link"), { rel, href: `/dashboard/${file}` }));
render(
  h(HostContext.Provider, { value: HOST }, h(Dashboard, null)),
  /** @type {Element} */ (document.getElementById("page")),
);
keepRefreshing();
resumeWrites();
