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

/** An attribute's values that are no patterns. */
export const exactOffers = (help, key) => offers(help, key).filter(({ value }) => !value.includes("*"));

/** The options may be a promise: a page does not wait for its help. */
export function helpedField(label, attributes, options = []) {
  const list = h("datalist", { id: `help-${lists++}` });
  Promise.resolve(options).then((known) => list.append(...known.map((option) => h("option", option))));
  return field(label, h("input", { list: list.id, autocomplete: "off", spellcheck: "false", ...attributes }), list);
}
