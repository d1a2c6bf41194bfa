// Signs in, and shows the page that the address names.

import { call, get, isAdmin, session } from "./lib/api.js";
import { ask } from "./lib/dialog.js";
import { fill, h } from "./lib/dom.js";
import { currentDraft, setDraft } from "./lib/draft.js";
import { failure, heading, toast } from "./lib/parts.js";
import { changesPage } from "./pages/changes.js";
import { messagePage } from "./pages/message.js";
import { messagesPage } from "./pages/messages.js";
import { overviewPage } from "./pages/overview.js";
import { prioritiesPage } from "./pages/priorities.js";
import { signInPage } from "./pages/sign-in.js";
import { forgetTrial, trialPage } from "./pages/trial.js";

const PAGES = new Map([
  ["overview", overviewPage],
  ["messages", (place) => (place.id ? messagePage(place) : messagesPage(place))],
  ["priorities", prioritiesPage],
  ["try", trialPage],
  ["changes", changesPage],
]);

const main = document.querySelector("main");
const byId = (id) => document.getElementById(id);
let shown = new AbortController();

function markDraft() {
  byId("unsaved").hidden = !currentDraft();
}

async function show() {
  shown.abort();
  shown = new AbortController();
  const { signal } = shown;
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.close();
  }
  byId("top").hidden = !session.user;
  if (!session.user) {
    document.title = "Sign in · xiheader";
    forgetTrial();
    fill(main, signInPage(begin));
    main.querySelector("input").focus();
    return;
  }
  const [, name, id, query] = /^#\/(\w+)(?:\/(\d+))?(?:\?(.*))?$/.exec(location.hash) ?? [];
  const page = PAGES.has(name) ? name : "overview";
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash === `#/${page}` ? "page" : null;
  }
  const content = await PAGES.get(page)({ id, query: new URLSearchParams(query), signal }).catch((error) => [
    heading("This page cannot be shown"),
    failure(error),
  ]);
  if (!signal.aborted) {
    fill(main, h("div", { class: "stack page" }, content));
    document.title = `${main.querySelector("h1").textContent} · xiheader`;
    main.querySelector("h1").focus({ preventScroll: true });
    scrollTo(0, 0);
  }
}

function begin(identity) {
  Object.assign(session, identity);
  byId("who").textContent = isAdmin() ? session.user : `${session.user} (read-only)`;
  markDraft();
  return show();
}

const resume = () => get("session").then(begin, show);

async function signOut() {
  const content = h("p", {}, "Your unsaved changes to the priority rules will be dropped.");
  if (!currentDraft() || (await ask({ title: "Sign out?", content, yes: "Sign out" }))) {
    await call("DELETE", "session");
    setDraft(null);
    session.user = null;
    await show();
  }
}

session.onEnd = resume;
byId("sign-out").addEventListener("click", () => signOut().catch((error) => toast(error.message, "bad")));
document
  .querySelector("nav")
  .addEventListener("click", (event) => event.target.closest("a")?.hash === location.hash && show());
addEventListener("hashchange", show);
addEventListener("draftchange", markDraft);
addEventListener("beforeunload", (event) => currentDraft() && event.preventDefault());
resume();
