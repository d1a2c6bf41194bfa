// What one set of rules does with a message, and why.

import { h } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { badge, card, chips, muted, notice, priorityBadge, table } from "../lib/parts.js";

const MARKS = { holds: ["yes", "good"], fails: ["no", "plain"], open: ["open", "warn"] };

const OUTCOMES = {
  refused: ["bad", "The message would be refused."],
  ignored: ["info", "The message would be ignored: no rule gives a receiver."],
  "needs-lookup": ["warn", "The receivers are not known. Enter the endpoint's answer above to go on."],
};

const ORIGINS = {
  default: "",
  message: ", so the message's own priority counts",
  source: ", so the adapter commands of its source decide",
};

const steps = (list) =>
  list.length > 0 &&
  h(
    "ul",
    { class: "steps" },
    list.map(({ text, outcome, found, parts }) =>
      h(
        "li",
        {},
        badge(...MARKS[outcome]),
        " ",
        text,
        found && muted(found.length === 0 ? " (found nothing)" : ` (found '${found.join("', '")}')`),
        steps(parts),
      ),
    ),
  );

const beating = (rules) =>
  rules.length > 0 && muted(`, more specific than ${rules.map((rule) => rule.name).join(", ")}`);

function receivers(list, other) {
  const was = (index) => other?.receivers[index]?.priority;
  return table(
    [
      {
        title: "Receiver",
        cell: (copy) => [
          h("strong", {}, copy.name),
          h("div", { class: "muted" }, copy.interface, copy.mapped && ", mapped"),
        ],
      },
      {
        title: "Priority",
        class: "tight",
        cell: (copy) => [
          priorityBadge(copy.priority),
          copy.was && copy.was !== copy.priority && h("strong", {}, ` was ${copy.was}`),
        ],
      },
      {
        title: "Why",
        class: "wrap",
        cell: ({ priorityRule: rule, lessSpecificRules, priorityOrigin }) =>
          rule
            ? [h("div", {}, `The rule “${rule.name}”`, beating(lessSpecificRules)), chips(rule.match)]
            : muted("No priority rule matches", ORIGINS[priorityOrigin]),
      },
    ],
    list.map((copy, index) => ({ ...copy, was: was(index) })),
  );
}

/** With another verdict on the same message, priorities that differ from it are marked. */
export function verdictCard(title, verdict, other) {
  const [entry, ...beaten] = verdict.routingEntries;
  const [tone, text] = OUTCOMES[verdict.outcome] ?? [];
  return card(
    title,
    tone ? notice(tone, h("strong", {}, text), verdict.reason) : receivers(verdict.receivers, other),
    entry
      ? h("p", {}, h("strong", {}, `Routing entry “${entry.name}”`), beating(beaten), " ", chips(entry.match))
      : h("p", { class: "muted" }, "No routing entry matches."),
    steps(verdict.steps),
  );
}

export const mappedCard = ({ receiver, interface: name, count, documents, error }) =>
  card(
    `Mapped for ${receiver} (${name})`,
    error && notice("bad", `It would not be delivered: ${error}`),
    !error && count !== 1 && h("p", {}, `The mapping makes ${plural(count, "message")}.`),
    documents.map(({ text, complete }) => [
      text === null ? muted("The document is no text.") : h("pre", { tabindex: 0 }, text),
      text !== null && !complete && muted("This is only its start."),
    ]),
    count > documents.length && muted(`Only the first ${documents.length} are shown.`),
  );
