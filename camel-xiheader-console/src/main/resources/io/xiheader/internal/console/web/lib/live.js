// Keeps a page up to date while it is shown.

import { refresh } from "./dom.js";
import { failure } from "./parts.js";

/** Loads now and then at intervals, and says in the problem element when that fails. Returns a way to load at once. */
export async function keepLive(signal, problem, load, millis = 2500) {
  const update = async () => {
    try {
      await load();
      refresh(problem);
    } catch (error) {
      refresh(problem, failure(error));
    }
  };
  const next = () =>
    setTimeout(async () => {
      if (!signal.aborted) {
        if (!document.hidden) {
          await update();
        }
        next();
      }
    }, millis);
  await update();
  next();
  return update;
}
