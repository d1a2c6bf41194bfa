// Signs in, and shows the page that the address names.

import { call, get, isAdmin, session } from "./lib/api.js";
import { ask } from "./lib/dialog.js";
import { fill, h } from "./lib/dom.js";
import { currentDraft, setDraft } from "./lib/draft.js";
import { showReadAt } from "./lib/live.js";
import { empty, failure, heading, toast } from "./lib/parts.js";
import { comeBack, dismissDialogs, forgetVisits, keptAt, leave } from "./lib/visits.js";
import { changesPage } from "./pages/changes.js";
import { messagePage } from "./pages/message.js";
import { messagesPage } from "./pages/messages.js";
import { overviewPage } from "./pages/overview.js";
import { prioritiesPage } from "./pages/priorities.js";
import { refusedPage } from "./pages/refused.js";
import { signInAgain, signInPage } from "./pages/sign-in.js";
import { forgetTrial, trialPage } from "./pages/trial.js";

const PAGES = new Map([
  ["overview", overviewPage],
  ["messages", (place) => (place.id ? messagePage(place) : messagesPage(place))],
  ["priorities", prioritiesPage],
  ["try", trialPage],
  ["refusals", refusedPage],
  ["changes", changesPage],
]);

const PATIENCE_MILLIS = 400;
const RETRY_MILLIS = 2500;

const main = document.querySelector("main");
const byId = (id) => document.getElementById(id);
let shown = new AbortController();
/** The notes of the page that is on the screen; null while none is. */
let kept = null;
let byLink = false;

function markDraft() {
  byId("unsaved").hidden = !currentDraft();
}

function present(...content) {
  fill(main, h("div", { class: "stack page" }, content));
  document.title = `${main.querySelector("h1").textContent} · xiheader`;
  main.querySelector("h1").focus({ preventScroll: true });
}

function presentFailure(error, retry) {
  present(heading("This page cannot be shown"), failure(error, error.passing && "The page keeps trying."));
  if (error.passing) {
    setTimeout(retry, RETRY_MILLIS);
  }
}

async function load(page, place, back) {
  const { signal } = place;
  try {
    const content = await page(place);
    if (!signal.aborted) {
      present(content);
      kept = place.kept;
      showReadAt(main.querySelector(".failure") ? null : Date.now());
      const scroll = comeBack(location.hash, main);
      scrollTo(0, back ? scroll : 0);
    }
  } catch (error) {
    if (!signal.aborted) {
      presentFailure(error, () => signal.aborted || load(page, place, back));
    }
  }
}

/** With back, the page comes as it was left. */
async function show(back = false) {
  shown.abort();
  shown = new AbortController();
  const { signal } = shown;
  kept = null;
  dismissDialogs();
  showReadAt(null);
  byId("top").hidden = !session.user;
  if (!session.user) {
    document.title = "Sign in · xiheader";
    fill(main, signInPage(begin));
    main.querySelector("input").focus();
    return;
  }
  const [, name, id, query] = /^#\/(\w+)(?:\/(\d+))?(?:\?(.*))?$/.exec(location.hash) ?? [];
  const page = PAGES.has(name) ? name : "overview";
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash === `#/${page}` ? "page" : null;
  }
  const place = { id, query: new URLSearchParams(query), signal, kept: back ? keptAt(location.hash) : {} };
  const waiting = setTimeout(() => signal.aborted || fill(main, empty("Waiting for the server…")), PATIENCE_MILLIS);
  await load(PAGES.get(page), place, back);
  clearTimeout(waiting);
}

function navigate({ oldURL }) {
  if (kept) {
    leave(new URL(oldURL).hash, main, kept);
  }
  show(!byLink);
  byLink = false;
}

function forgetInput() {
  forgetVisits();
  forgetTrial();
}

/** The user from before goes on where the session ended. Another one sees nothing of that. */
async function begin(identity) {
  const same = identity.user === session.user;
  Object.assign(session, identity, { ended: false });
  byId("who").textContent = isAdmin() ? session.user : `${session.user} (read-only)`;
  markDraft();
  if (!same) {
    forgetInput();
    await show();
  }
}

const resume = () =>
  get("session").then(begin, (error) => (error.code === "signed-out" ? show() : presentFailure(error, resume)));

async function signOut() {
  const content = h("p", {}, "Your unsaved changes to the priority rules will be dropped.");
  if (!currentDraft() || (await ask({ title: "Sign out?", content, yes: "Sign out" }))) {
    setDraft(null);
    forgetInput();
    await call("DELETE", "session").catch((error) => {
      if (error.code !== "signed-out") {
        throw error;
      }
    });
    Object.assign(session, { user: null, ended: false });
    await show();
  }
}

session.onEnd = () => signInAgain(begin, signOut);
session.onRenewal = begin;
session.onDoubt = (open) => {
  byId("doubt").hidden = open === 0;
};
history.scrollRestoration = "manual";
byId("sign-out").addEventListener("click", () => signOut().catch((error) => toast(error.message, "bad")));
addEventListener("click", ({ target }) => {
  const link = target.closest("a[href^='#']");
  byLink = link !== null && link.hash !== location.hash;
  if (link?.closest("nav") && !byLink) {
    show();
  }
});
addEventListener("hashchange", navigate);
addEventListener("draftchange", markDraft);
addEventListener("beforeunload", (event) => currentDraft() && event.preventDefault());
resume();
