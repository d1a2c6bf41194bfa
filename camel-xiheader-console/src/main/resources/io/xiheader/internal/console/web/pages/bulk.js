// Acts on all messages that match a search. It counts them first, and then takes no others.

import { call, get } from "../lib/api.js";
import { ask } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { button, facts, field, STATUSES, toast } from "../lib/parts.js";
import { REPAIRS } from "../lib/repairs.js";

export const ACTIONS = {
  ...REPAIRS,
  resend: {
    label: "Resend",
    done: "resent",
    statuses: ["delivered"],
    effect:
      "A delivered message is sent again under a new id, so its receiver processes it a second time. " +
      "That is possible as long as its documents are kept.",
  },
  prioritize: {
    label: "Prioritize",
    done: "prioritized",
    statuses: REPAIRS.cancel.statuses,
    effect: "Undelivered messages get this priority. Sequences keep their order.",
  },
};

const priorityField = () =>
  field(
    "New priority",
    h(
      "select",
      { name: "priority" },
      ["high", "normal", "low"].map((value) => h("option", { value }, value)),
    ),
  );

/** A cancel does not stop an attempt that is under way. */
async function cancelReport(filter, count) {
  const { messages } = await get("messages", { ...filter, status: "delivering", limit: 1000 });
  const open = messages.filter((message) => message.cancelRequested).length;
  return (
    open > 0 &&
    `The cancel of ${plural(count, "message")} is noted. ${plural(open, "attempt")} under way may still deliver.`
  );
}

async function run(action, filter, describe) {
  const { label, done, effect } = ACTIONS[action];
  const counted = await get(`messages/${action}/count`, filter);
  if (counted.count === 0) {
    toast(`No message that matches can be ${done}.`, "warn");
    return;
  }
  const values = await ask({
    title: `${label} ${plural(counted.count, "message")}?`,
    content: [
      Object.keys(filter).length === 0 && h("p", {}, h("strong", {}, "No filter is set: they are of all receivers.")),
      facts(describe(filter)),
      h("p", {}, "These were counted just now, on all pages. A message that comes to match later is left alone."),
      h("p", {}, effect),
      action === "prioritize" && priorityField(),
    ],
    yes: `${label} them`,
    accept: (chosen) => chosen,
  });
  if (values) {
    const { count } = await call("POST", `messages/${action}`, { ...filter, ...values, numbers: counted.numbers });
    const doubt = action === "cancel" && (await cancelReport(filter, count).catch(() => "The cancel is noted."));
    const rest = count < counted.count ? ` ${counted.count - count} no longer matched.` : "";
    toast((doubt || `${plural(count, "message")} ${done}.`) + rest, doubt || rest ? "warn" : "good");
  }
}

/** A button acts on the search that is shown when it is pressed, whatever has been typed since. */
export function bulkButtons(current, describe, afterwards) {
  const { filter, messages, next } = current();
  const named = filter.status?.split(",");
  const possible = next ? (named ?? STATUSES) : messages.map((message) => message.status);
  return Object.entries(ACTIONS).map(([action, { label, statuses }]) => {
    const spared = (status) => action === "restart" && status === "conflict" && !named?.includes(status);
    return (
      possible.some((status) => statuses.includes(status) && !spared(status)) &&
      button(
        `${label} all that match`,
        async () => {
          await run(action, current().filter, describe);
          await afterwards();
        },
        { class: action === "cancel" && "danger" },
      )
    );
  });
}
