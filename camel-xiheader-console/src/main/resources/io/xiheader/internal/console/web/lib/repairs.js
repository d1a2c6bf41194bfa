// Restarts and cancels messages, and pauses receivers.

import { call, get } from "./api.js";
import { ask } from "./dialog.js";
import { h } from "./dom.js";
import { plural, receiverName } from "./format.js";
import { button, toast } from "./parts.js";

const RESTARTABLE = ["retrying", "failed", "expired", "conflict"];

export const CONFLICT_ADVICE =
  "A conflict came under the id of an earlier message, but with other content. If it is a new message, restart it: " +
  "it is then delivered under an id of its own. If it is a repeat of the earlier one, cancel it.";

export const REPAIRS = {
  restart: {
    label: "Restart",
    done: "restarted",
    statuses: RESTARTABLE,
    effect:
      "Messages that have failed, have expired or are being retried are tried again now. " +
      "Conflicts are delivered only if the search names that status.",
  },
  cancel: {
    label: "Cancel",
    done: "cancelled",
    statuses: [...RESTARTABLE, "waiting", "delivering", "delayed", "held"],
    effect:
      "A cancelled message gets no further attempt, and those behind it in a sequence go on. " +
      "An attempt that is under way may still deliver it. This cannot be undone.",
  },
};

/** A cancel does not stop an attempt that is under way, so only the message itself tells what came of it. */
async function reportCancel(number) {
  const { status } = (await get(`messages/${number}`).catch(() => null))?.message ?? {};
  if (status === "cancelled") {
    toast("1 message cancelled.");
  } else if (status === "delivered" || status === "forwarded") {
    toast(`Message ${number} was delivered before the cancel could take effect.`, "warn");
  } else {
    toast(`The cancel of message ${number} is noted. An attempt that is under way may still deliver it.`, "warn");
  }
}

async function repair(action, filter) {
  const { count } = await call("POST", `messages/${action}`, filter);
  if (action === "cancel" && filter.number && count > 0) {
    await reportCancel(filter.number);
  } else {
    toast(`${plural(count, "message")} ${REPAIRS[action].done}.`, count > 0 ? "good" : "warn");
  }
}

/** The buttons for what can be done with one message. */
export function repairButtons({ number, status }, afterwards) {
  const run = async (action) => {
    await repair(action, { number });
    await afterwards();
  };
  const confirmed = () =>
    ask({ title: `Cancel message ${number}?`, content: h("p", {}, REPAIRS.cancel.effect), yes: "Cancel the message" });
  const wanted = () =>
    status !== "conflict" ||
    ask({ title: `Deliver message ${number}?`, content: h("p", {}, CONFLICT_ADVICE), yes: "Deliver the message" });
  return [
    REPAIRS.restart.statuses.includes(status) &&
      button("Restart", async () => (await wanted()) && run("restart"), { "aria-label": `Restart message ${number}` }),
    REPAIRS.cancel.statuses.includes(status) &&
      button("Cancel", async () => (await confirmed()) && run("cancel"), {
        class: "danger",
        "aria-label": `Cancel message ${number}`,
      }),
  ];
}

export function pauseButton(receiver, paused, afterwards) {
  const label = paused ? "Resume" : "Pause";
  const action = async () => {
    await call("POST", `receivers/${label.toLowerCase()}`, { receiver });
    toast(`${receiverName(receiver)} is ${paused ? "resumed" : "paused; its messages wait"}.`);
    await afterwards();
  };
  return button(label, action, { "aria-label": `${label} ${receiverName(receiver)}`, "data-key": `pause ${receiver}` });
}
