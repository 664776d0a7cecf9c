// What every view may know of the member, and the dialog that it may open.

import { createContext } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";

import { button } from "../card.js";
import { el, tagged } from "../dom.js";
import { useWrites } from "./writes.js";

/** @import { Child } from "../host.js" */
/**
 * @typedef {object} Page
 * @property {import("../results.js").Results["page_facts"]} facts
 * @property {Record<string, string | undefined>} settings What the address says after the view's name
 * @property {(title: string, content: Child) => void} open
 * @property {() => void} close Closes the dialog that it is called from, and no later one
 */

export const PageContext = createContext(/** @type {Page} */ ({}));

export function usePage() {
  return useContext(PageContext);
}

/** @param {{ title: string, children?: Child }} props */
export function Dialog({ title, children }) {
  const { close } = usePage();
  const { hitch } = useWrites();
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => {
    const [element, opener] = [dialog.current, document.activeElement];
    element?.showModal();
    return () => {
      element?.close();
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  }, []);
  return tagged(
    "dialog",
    { ref: dialog, "aria-label": title, onClose: close },
    el(".beside", el("h2", title), button("Close", close)),
    hitch && el("p.notice.warn", `${hitch} What you have saved will be sent again, even if you close this.`),
    children,
  );
}
