// Keeps a page up to date while it is shown.

import { session } from "./api.js";
import { refresh } from "./dom.js";
import { dateTime } from "./format.js";
import { failure } from "./parts.js";

/** Says in the top bar when the page was read; with null, nothing. */
export function showReadAt(instant) {
  document.getElementById("read-at").textContent = instant ? `Read at ${dateTime(instant)}` : "";
}

/** Loads now and then at intervals, and says in the problem element when that fails. Returns a way to load at once. */
export async function keepLive(signal, problem, load, millis = 2500) {
  let readAt = null;
  let latest = Promise.resolve();
  async function read() {
    try {
      await load();
      readAt = Date.now();
      refresh(problem);
      if (!signal.aborted) {
        showReadAt(readAt);
      }
    } catch (error) {
      const age = readAt && `What you see was read at ${dateTime(readAt)}. The page keeps trying.`;
      refresh(problem, !session.ended && failure(error, age));
    }
  }
  // One after the other, so that an older reading cannot overwrite a newer one.
  const update = () => {
    latest = latest.then(read);
    return latest;
  };
  const next = () =>
    setTimeout(async () => {
      if (!signal.aborted) {
        if (!document.hidden && !session.ended) {
          await update();
        }
        next();
      }
    }, millis);
  await update();
  next();
  return update;
}
