// Long work with files, which is watched rather than queued. Only XMLHttpRequest tells how far an upload is.

import { pageFact, replyIn } from "../replies.js";
import { TOKEN_HEADER, failureOf } from "./server.js";

/** @typedef {{ say: string, remarks: string[], awaits_yes: boolean }} Outcome */
/** @typedef {(progress: string) => void} Watcher */

/**
 * @param {string} name
 * @param {object} asked
 * @param {File[]} files
 * @param {(request: XMLHttpRequest) => void} prepare
 * @returns {Promise<XMLHttpRequest>}
 */
function send(name, asked, files, prepare) {
  const request = new XMLHttpRequest();
  const described = JSON.stringify({ ...asked, files: files.map(({ name, size }) => ({ name, size })) });
  request.open("POST", `/dashboard/tasks/${name}?with=${encodeURIComponent(described)}`);
  request.setRequestHeader(TOKEN_HEADER, pageFact("token"));
  prepare(request);
  return new Promise((resolve, reject) => {
    request.onloadend = () => (request.status === 200 ? resolve(request) : reject(failureOf(request.status)));
    request.send(new Blob(files));
  });
}

/**
 * @param {string} verb
 * @param {ProgressEvent} event
 */
function share(verb, { loaded, total }) {
  return total ? `${verb}: ${Math.floor((100 * loaded) / total)}%` : verb;
}

/**
 * The last line that has come whole.
 * @param {string} text
 */
function lastLine(text) {
  return JSON.parse(text.split("\n").at(-2) ?? "{}");
}

/**
 * @param {string} name
 * @param {object} [asked]
 * @param {File[]} [files]
 * @param {Watcher} [watcher]
 * @returns {Promise<any>}
 */
export async function runTask(name, asked = {}, files = [], watcher = () => {}) {
  const { responseText: text } = await send(name, asked, files, (request) => {
    request.upload.onprogress = (event) => watcher(share("Uploading", event));
    request.onprogress = () => watcher(lastLine(request.responseText).progress || "Working");
  });
  const reply = lastLine(`${text.trim()}\n`);
  if ("progress" in reply) throw failureOf();
  return replyIn({ structuredContent: reply });
}

/**
 * @param {string} name
 * @param {object} asked
 * @param {string} fileName
 * @param {Watcher} watcher
 * @returns {Promise<Outcome>}
 */
export async function download(name, asked, fileName, watcher) {
  const { response } = await send(name, asked, [], (request) => {
    request.responseType = "blob";
    request.onprogress = (event) => watcher(share("Downloading", event));
  });
  if (response.type === "application/json") replyIn({ structuredContent: JSON.parse(await response.text()) });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(response), download: fileName }).click();
  return { say: `Downloaded as ${fileName}.`, remarks: [], awaits_yes: false };
}
