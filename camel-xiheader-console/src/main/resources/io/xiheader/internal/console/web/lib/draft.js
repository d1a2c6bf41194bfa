// The unsaved priority rules, with the saved ones that they began from.
// They live in the tab's storage, and so outlast a reload and a session that has timed out.

import { session } from "./api.js";

const key = () => `xiheader draft ${location.pathname} ${session.user}`;

const sameRule = (a, b) => {
  const text = (rule) => JSON.stringify([rule.priority, Object.entries(rule.match).sort()]);
  return text(a) === text(b);
};

/** What turns one list into the other: { rule, change, was } for each name, in the order of the second. */
export function compare(before, after) {
  const old = new Map(before.map((rule) => [rule.name, rule]));
  const kept = new Set(after.map((rule) => rule.name));
  const rows = after.map((rule) => {
    const was = old.get(rule.name);
    return { rule, was, change: was ? (sameRule(was, rule) ? null : "changed") : "new" };
  });
  before.forEach((rule, index) => {
    if (!kept.has(rule.name)) {
      rows.splice(index, 0, { rule, was: rule, change: "deleted" });
    }
  });
  return rows;
}

export const changes = (before, after) => compare(before, after).filter((row) => row.change);

/** The list with the rule of this name replaced, removed if there is no new one, or added if there was none. */
export function replaced(rules, name, rule) {
  const index = rules.findIndex((other) => other.name === name);
  return rules.toSpliced(index < 0 ? rules.length : index, 1, ...(rule ? [rule] : []));
}

/** { version, base, rules }, or null if nothing is unsaved. */
export const currentDraft = () => JSON.parse(sessionStorage.getItem(key()));

export function setDraft(draft) {
  if (draft && changes(draft.base, draft.rules).length > 0) {
    sessionStorage.setItem(key(), JSON.stringify(draft));
  } else {
    sessionStorage.removeItem(key());
  }
  dispatchEvent(new Event("draftchange"));
}

/** The draft's own changes, made again on top of newer saved rules. */
export const rebased = (draft, saved) => ({
  version: saved.version,
  base: saved.rules,
  rules: changes(draft.base, draft.rules).reduce(
    (rules, { rule, change }) => replaced(rules, rule.name, change === "deleted" ? null : rule),
    saved.rules,
  ),
});
