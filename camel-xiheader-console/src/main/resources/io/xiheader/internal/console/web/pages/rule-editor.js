// The dialog for one priority rule.

import { ask } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { words } from "../lib/format.js";
import { helpedField, offers } from "../lib/input-help.js";
import { field, muted } from "../lib/parts.js";

const MAIN_KEYS = ["senderParty", "senderService", "receiverParty", "receiverService", "interface", "namespace"];
const EMPTY = '""';

function readRule({ name, priority, ...values }, takenNames) {
  const rule = { name: name.trim(), priority, match: {} };
  if (!rule.name) {
    throw new Error("The rule needs a name.");
  }
  if (takenNames.includes(rule.name)) {
    throw new Error(`There is a rule called ${rule.name} already.`);
  }
  for (const [key, typed] of Object.entries(values)) {
    const value = typed.trim();
    if (value.split("*").length > 2) {
      throw new Error(`${words(key)} may hold only one *.`);
    }
    if (value !== "" && value !== "*") {
      rule.match[key] = value === EMPTY ? "" : value;
    }
  }
  return rule;
}

/** Resolves to the rule as edited, or to null. Without a rule it makes a new one. */
export function editRule(rule, takenNames, help) {
  const { name = "", priority = "high", match = {} } = rule ?? {};
  const moreKeys = [...new Set([...help.attributes.map(({ key }) => key), ...Object.keys(match)])].filter(
    (key) => !MAIN_KEYS.includes(key),
  );
  const attributes = (keys) =>
    h(
      "div",
      { class: "fields" },
      keys.map((key) =>
        helpedField(
          words(key),
          { name: key, placeholder: "*", value: match[key] === "" ? EMPTY : match[key] },
          offers(help, key),
        ),
      ),
    );
  return ask({
    title: rule ? `Edit the rule “${name}”` : "New rule",
    content: [
      h(
        "div",
        { class: "fields" },
        field("Name", h("input", { name: "name", value: name, required: true, autocomplete: "off" })),
        field(
          "Priority",
          h(
            "select",
            { name: "priority" },
            ["high", "normal", "low"].map((value) => h("option", { selected: value === priority }, value)),
          ),
        ),
      ),
      h(
        "p",
        {},
        h("strong", {}, "For messages with these values. "),
        muted(`One * stands for any text, ${EMPTY} for an empty field. The down arrow offers known values.`),
      ),
      attributes(MAIN_KEYS),
      h(
        "details",
        { open: moreKeys.some((key) => key in match) },
        h("summary", {}, "More attributes"),
        attributes(moreKeys),
      ),
    ],
    yes: "Put into the draft",
    accept: (values) => readRule(values, takenNames),
  });
}
