// Text fields that offer values.

import { get } from "./api.js";
import { h } from "./dom.js";
import { field } from "./parts.js";

let lists = 0;

/** Every page works without the help, so a failure only leaves it empty. */
export const loadHelp = () => get("attributes").catch(() => ({ attributes: [], senders: [], receivers: [] }));

/** An attribute's values, each with where it comes from. */
export function offers(help, key) {
  const { choices = [], fromRules = [], seen = [] } = help.attributes.find((attribute) => attribute.key === key) ?? {};
  const origin = (value) =>
    [fromRules.includes(value) && "in the rules", seen.includes(value) && "seen in messages"]
      .filter(Boolean)
      .join(", ");
  return [...new Set([...choices, ...fromRules, ...seen])]
    .sort()
    .map((value) => ({ value, label: origin(value) || null }));
}

export function helpedField(label, attributes, options) {
  const list = `help-${lists++}`;
  return field(
    label,
    h("input", { list, autocomplete: "off", spellcheck: "false", ...attributes }),
    h(
      "datalist",
      { id: list },
      options.map((option) => h("option", option)),
    ),
  );
}
