// What a message's page shows besides the message: how it came in, what was sent or answered, and who touched it.

import { get, mayReadPayloads } from "../lib/api.js";
import { fill, h, refresh } from "../lib/dom.js";
import { size } from "../lib/format.js";
import { keepLive } from "../lib/live.js";
import { button, card, facts, muted, table } from "../lib/parts.js";
import { CHANGE_COLUMNS, changesLink } from "./changes.js";

const TITLES = { sent: "Mapped document", response: "Response" };

function keptCard(number, { kind, contentType, size: bytes }) {
  const path = `messages/${number}/kept/${kind}`;
  const title = TITLES[kind];
  const shown = h("div", { class: "stack" });
  async function show() {
    const { text, complete } = await get(`${path}/text`);
    fill(
      shown,
      text === null ? muted("It is no text.") : h("pre", { tabindex: 0, role: "region", "aria-label": title }, text),
      text && !complete && muted("This is only its start. Download it to see all."),
    );
  }
  return card(
    title,
    h(
      "div",
      { class: "row" },
      muted(`${contentType} ${size(bytes)}`),
      mayReadPayloads() && [
        button("Show", show, { "aria-label": `Show the ${title.toLowerCase()}` }),
        h(
          "a",
          { href: `api/${path}`, download: true, "aria-label": `Download the ${title.toLowerCase()}` },
          "Download",
        ),
      ],
    ),
    shown,
  );
}

function originCard({ origin: { login, address, file } }) {
  const pairs = [
    ["Login", login],
    ["Address", address],
    ["File", file],
  ];
  return (login || address || file) && card("Origin", facts(pairs));
}

export async function recordCards(number, signal) {
  const [documents, log] = [1, 2].map(() => h("div", { class: "stack" }));
  const { refusals } = await get("refusals", { number });
  let known;
  // The page's own notice tells when the server is away.
  await keepLive(signal, h("div"), async () => {
    const [{ kept }, { changes, next }] = await Promise.all([
      get(`messages/${number}/kept`),
      get("changes", { message: number, limit: 20 }),
    ]);
    if (known !== JSON.stringify(kept)) {
      known = JSON.stringify(kept);
      fill(
        documents,
        kept.map((each) => keptCard(number, each)),
      );
    }
    refresh(
      log,
      changes.length > 0 &&
        card(
          "Changes and reads",
          table(CHANGE_COLUMNS, changes),
          next && h("a", { href: changesLink({ message: number }) }, "All entries"),
        ),
    );
  });
  return [refusals.map(originCard), documents, log];
}
