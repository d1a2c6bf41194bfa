// What needs an operator, for the top of the overview.

import { isAdmin, session } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { dateTime, plural, receiverName } from "../lib/format.js";
import { messagesLink, muted, notice } from "../lib/parts.js";
import { CONFLICT_ADVICE, pauseButton, repairButtons } from "../lib/repairs.js";

// A call that hangs is still "delivering".
const TROUBLED = "delivering,retrying,failed,expired";

const SHOWN = 5;

const alert = (tone, title, text, error, ...tools) =>
  notice(
    tone,
    h(
      "div",
      { class: "row" },
      h(
        "div",
        { class: "grow" },
        h("strong", {}, title),
        " ",
        text,
        error && h("div", { class: "error", title: error }, error),
      ),
      tools,
    ),
  );

const limited = (items, total, noun, link, view) => [
  items.slice(0, SHOWN).map(view),
  total > SHOWN &&
    h("p", {}, muted(`And ${plural(total - SHOWN, `more ${noun}`)}. `), h("a", { href: link }, "Show their messages")),
];

export function nodesNotice(nodes) {
  const others = nodes.filter((node) => !node.current && node.name !== session.node).map((node) => node.name);
  return (
    others.length > 0 &&
    alert(
      "warn",
      "The nodes have different rules.",
      `Those of ${others.join(", ")} are not those of this node. Give all nodes the same rules file.`,
    )
  );
}

export function alerts(state, update) {
  const troubled = messagesLink({ status: TROUBLED });
  const conflicts = state.figures.reduce((total, figure) => total + figure.conflicts, 0);
  return [
    state.storeProblem &&
      alert("bad", "The store cannot be used.", "Senders are told to try again.", state.storeProblem),
    state.rulesRefused &&
      alert(
        "bad",
        "The rules file has errors.",
        "The rules from before stay in force.",
        null,
        h("a", { href: "#/priorities" }, "Show the errors"),
      ),
    nodesNotice(state.nodes),
    state.rulesWaiting &&
      alert(
        "warn",
        "A changed rules file is waiting.",
        "It lacks some of the rules in force, and is taken once it has stayed the same for 10 seconds.",
      ),
    limited(
      state.blockedSequences,
      state.blockedSequenceCount,
      "blocked sequence",
      troubled,
      ({ queueId, held, head }) =>
        alert(
          "bad",
          `Sequence ${queueId} to ${receiverName(head.receiver)} is blocked.`,
          [
            h("a", { href: `#/messages/${head.number}` }, `Message ${head.number}`),
            head.status === "failed" ? " has failed" : " is being retried",
            `, with ${plural(held, "message")} behind it.`,
          ],
          head.error,
          isAdmin() && repairButtons(head, update),
        ),
    ),
    limited(
      state.failingReceivers,
      state.failingReceivers.length,
      "failing receiver",
      troubled,
      ({ receiver, since, error }) =>
        alert(
          "bad",
          `${receiverName(receiver)} is failing.`,
          `It has taken nothing since ${dateTime(since)}.`,
          error,
          h("a", { href: messagesLink({ receiver, status: TROUBLED }) }, "Show its messages"),
        ),
    ),
    conflicts > 0 &&
      alert(
        "warn",
        `${plural(conflicts, "conflict")} to decide.`,
        CONFLICT_ADVICE,
        null,
        h("a", { href: messagesLink({ status: "conflict" }) }, "Show the conflicts"),
      ),
    state.pauses.map(({ receiver, user, since }) =>
      alert(
        "warn",
        `${receiverName(receiver)} is paused.`,
        `By ${user}, since ${dateTime(since)}.`,
        null,
        isAdmin() && pauseButton(receiver, true, update),
      ),
    ),
  ];
}
