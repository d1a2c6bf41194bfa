import { call, get, isAdmin } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { currentDraft } from "../lib/draft.js";
import { size, words } from "../lib/format.js";
import { exactOffers, helpedField, loadHelp } from "../lib/input-help.js";
import { button, card, facts, field, form, heading, muted, notice, submit } from "../lib/parts.js";
import { problemsNotice } from "./refusals.js";
import { base64 } from "./upload.js";
import { mappedCard, verdictCard } from "./verdict.js";

const MAX_BYTES = 10e6;
const HEADER_KEYS = ["senderParty", "senderService", "interface", "namespace"];

// What was entered stays while the user goes to edit the draft, and comes back.
let entered = {};

export function forgetTrial() {
  entered = {};
}

async function request({ file, message, lookupAnswer, login, map, ...fields }) {
  const bytes = (file ?? new Blob([message])).size;
  if (bytes > MAX_BYTES) {
    throw new Error(
      `The message has ${size(bytes)}; the limit here is ${size(MAX_BYTES)}. "xiheader explain" takes larger ones.`,
    );
  }
  return {
    ...(file ? { messageBase64: await base64(file), fileName: file.name } : { message }),
    header: Object.fromEntries(Object.entries(fields).filter(([, value]) => value.trim())),
    lookupAnswer: lookupAnswer.trim() || undefined,
    login: login.trim() || undefined,
    map: Boolean(map),
  };
}

/** A draft that cannot be used does not keep the saved rules from being tried. */
async function run(body) {
  try {
    return await call("POST", "try", { ...body, draft: currentDraft()?.rules });
  } catch (error) {
    if (error.code !== "invalid-rules") {
      throw error;
    }
    return { ...(await call("POST", "try", body)), problems: error.answer.problems };
  }
}

async function isDraftStale() {
  const draft = currentDraft();
  return draft !== null && draft.version !== (await get("priorities")).version;
}

const resultView = ({ header, saved, draft, problems, mapped }, stale) => [
  stale &&
    notice(
      "warn",
      h("strong", {}, "Your draft is stale."),
      "Someone else has changed the priority rules since it began, and it lacks their changes.",
    ),
  h(
    "div",
    { class: "columns" },
    verdictCard("Under the saved rules", saved),
    draft && verdictCard("Under your draft", draft, saved),
    problems && card("Under your draft", problemsNotice("The draft cannot be used as it is.", problems)),
  ),
  mapped.map(mappedCard),
  h(
    "details",
    { class: "card" },
    h("summary", {}, "The header, as it was read"),
    facts(Object.entries(header).map(([key, value]) => [words(key), value])),
  ),
];

export async function trialPage() {
  const help = loadHelp();
  const result = h("div", { class: "stack", tabindex: -1, role: "region", "aria-label": "Result" });
  const text = h(
    "div",
    {},
    field(
      "An XI message, data with a -HDR block, or just a payload",
      h("textarea", { name: "message", rows: 9, spellcheck: "false" }, entered.message),
    ),
  );
  const chosen = h("span", { class: "row wrap" });
  const picker = h("input", { type: "file", hidden: true, onchange: () => choose(picker.files[0]) });
  const lookup = h(
    "div",
    { class: "slot", hidden: !entered.lookupAnswer },
    field(
      "The endpoint's answer, to go on with: a Receivers document",
      h("textarea", { name: "lookupAnswer", rows: 4, spellcheck: "false" }, entered.lookupAnswer),
    ),
  );

  function choose(file) {
    entered.file = file;
    picker.value = "";
    text.hidden = Boolean(file);
    fill(
      chosen,
      file && [h("strong", {}, file.name), muted(size(file.size)), button("Remove", () => choose(undefined))],
    );
  }

  const element = form(
    { class: "card" },
    async (values) => {
      entered = { ...values, file: entered.file };
      fill(result);
      const answer = await run(await request(entered));
      lookup.hidden = !values.lookupAnswer && answer.saved.outcome !== "needs-lookup";
      fill(result, resultView(answer, await isDraftStale()));
      result.focus();
    },
    text,
    h(
      "div",
      { class: "row" },
      picker,
      button("Upload a file", () => picker.click()),
      chosen,
    ),
    h(
      "p",
      { class: "muted" },
      "A payload alone needs a sender or an interface. For a whole message, what you enter here replaces the header's value.",
    ),
    h(
      "div",
      { class: "fields" },
      HEADER_KEYS.map((name) =>
        helpedField(
          words(name),
          { name, value: entered[name] },
          help.then((known) => exactOffers(known, name)),
        ),
      ),
      helpedField("The sender's login, to check it too", { name: "login", value: entered.login }),
    ),
    isAdmin() &&
      h(
        "label",
        { class: "row" },
        h("input", { type: "checkbox", name: "map", checked: Boolean(entered.map) }),
        "Show the mapped documents. The mappings then run, with their look-ups.",
      ),
    lookup,
    h("div", { class: "row" }, submit("Try it"), muted("Nothing is delivered or stored.")),
  );
  choose(entered.file);
  return [heading("Try a message"), element, result];
}
