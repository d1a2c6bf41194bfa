// Why a draft was not accepted.

import { h } from "../lib/dom.js";
import { changes } from "../lib/draft.js";
import { capital, plural } from "../lib/format.js";
import { badge, chips, facts, muted, notice, priorityBadge } from "../lib/parts.js";

const MOST_PROBLEMS = 10;
/** The server lists no more conflicts of one rule. */
const MOST_PER_RULE = 3;

const ruleLine = (rule) => [priorityBadge(rule.priority), " ", chips(rule.match)];

function problemView({ message, rules, example }) {
  if (!example) {
    return h("p", {}, capital(message));
  }
  return [
    h(
      "p",
      {},
      `${rules[0].name} and ${rules[1].name} conflict: a message can match both, and neither is more specific. Narrow one of them, or delete one.`,
    ),
    facts([...rules.map((rule) => [rule.name, ruleLine(rule)]), ["Example message", chips(example)]]),
  ];
}

function unlistedConflicts(problems) {
  const names = problems.flatMap(({ rules, example }) => (example ? rules.map((rule) => rule.name) : []));
  return [...new Set(names)]
    .filter((name) => names.filter((other) => other === name).length >= MOST_PER_RULE)
    .map((name) => h("p", {}, `${name} may conflict with further rules, which are not listed.`));
}

export const problemsNotice = (title, problems) =>
  notice(
    "bad",
    h("strong", {}, title),
    problems.slice(0, MOST_PROBLEMS).map(problemView),
    unlistedConflicts(problems.slice(0, MOST_PROBLEMS)),
    problems.length > MOST_PROBLEMS && `And ${plural(problems.length - MOST_PROBLEMS, "more problem")}.`,
  );

/** What someone else has saved since the draft began. */
export function theirChanges(draft, saved) {
  const mine = new Set(changes(draft.base, draft.rules).map(({ rule }) => rule.name));
  const theirs = changes(draft.base, saved.rules);
  return theirs.length === 0
    ? h("p", {}, "They changed only the order.")
    : facts(
        theirs.map(({ rule, change }) => [
          rule.name,
          [
            badge(change, "warn"),
            " ",
            ruleLine(rule),
            mine.has(rule.name) && muted(" You changed this rule too: yours would replace theirs."),
          ],
        ]),
      );
}
