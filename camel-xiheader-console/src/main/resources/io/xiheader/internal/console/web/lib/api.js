// Calls the JSON API, and knows who is signed in.

import { withoutJava } from "./format.js";

const LIMIT_MILLIS = 10000;
const SLOW_LIMIT_MILLIS = 60000;
const INQUIRY = { everyMillis: 2000, forMillis: 600000 };

/** These have a body, but change nothing that an operator would have to know about. */
const HARMLESS = ["session", "try", "priorities/file"];
const PASSING = ["unreachable", "store", "internal", "signed-out"];
const FAILURE_TEXTS = ["error", "reason", "storeProblem"];

/** The API's texts for these speak to the author of a script. */
const PLAIN_TEXTS = {
  "signed-out": "Your session had ended, so this was not done. Please do it again.",
  csrf: "Someone has signed in anew in this browser, so this was not done. Please do it again.",
};

let doubts = 0;

/** Whether the user has done anything since the last request. Only then does a request prolong the session. */
let attended = true;
for (const type of ["pointerdown", "keydown", "wheel", "hashchange"]) {
  addEventListener(type, () => (attended = true), { capture: true, passive: true });
}

/** Once the session has ended, its user stays known until someone signs in or out. */
export const session = {
  user: null,
  role: null,
  csrfToken: null,
  node: null,
  ended: false,
  onEnd() {},
  onRenewal() {},
  onDoubt() {},
};

export const isAdmin = () => session.role === "admin";

export const mayReadPayloads = () => session.readsPayloads === true;

class ApiError extends Error {
  constructor(answer) {
    super(PLAIN_TEXTS[answer.code] ?? answer.error);
    /** Whether the same request may succeed later. */
    this.passing = PASSING.includes(answer.code);
    this.code = answer.code;
    this.answer = answer;
  }
}

const parse = (text) =>
  JSON.parse(text, (key, value) =>
    FAILURE_TEXTS.includes(key) && typeof value === "string" ? withoutJava(value) : value,
  );

/** One request, and its whole answer within the time limit. */
async function exchange(method, path, body, headers = {}) {
  let answer;
  const presence = attended ? {} : { "X-Unattended": "true" };
  attended = false;
  try {
    const response = await fetch(`api/${path}`, {
      method,
      headers: {
        "Content-Type": "application/json",
        "X-CSRF-Token": session.csrfToken ?? "none",
        ...presence,
        ...headers,
      },
      body: body === undefined ? undefined : JSON.stringify(body),
      signal: AbortSignal.timeout(method !== "GET" && HARMLESS.includes(path) ? SLOW_LIMIT_MILLIS : LIMIT_MILLIS),
    });
    const content = await response.blob();
    if (response.ok) {
      return new Response(content, response);
    }
    // An error that is no JSON comes from a proxy.
    answer =
      response.status < 500 && !content.type.includes("json")
        ? { code: "proxy", error: `The request was refused with status ${response.status}.` }
        : parse(await content.text());
  } catch {
    answer = {};
  }
  throw new ApiError(answer.code ? answer : { code: "unreachable", error: "The server or its store does not answer." });
}

const isOpen = (error) => error.code === "unreachable" || error.code === "pending";

const notKnown = (why) =>
  new ApiError({ code: "not-known", error: `It is not known whether this was done; see the page Changes. ${why}` });

/** Asks until the server tells what became of a change. Only the session that sent it can learn that. */
async function inquire(key, token) {
  session.onDoubt(++doubts);
  try {
    for (const end = Date.now() + INQUIRY.forMillis; Date.now() < end; ) {
      await new Promise((resolve) => setTimeout(resolve, INQUIRY.everyMillis));
      try {
        return await exchange("POST", "answer", {}, { "Idempotency-Key": key, "X-CSRF-Token": token });
      } catch (error) {
        if (!isOpen(error)) {
          throw error.code in PLAIN_TEXTS ? notKnown("The session has ended since.") : error;
        }
      }
    }
    throw notKnown("The server does not answer.");
  } finally {
    session.onDoubt(--doubts);
  }
}

function change(method, path, body) {
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const token = session.csrfToken;
  return exchange(method, path, body, { "Idempotency-Key": key })
    .catch((error) => (isOpen(error) ? inquire(key, token) : Promise.reject(error)))
    .catch((error) => {
      // A store may fail after it has committed.
      throw error.code === "store" || error.code === "internal" ? notKnown(error.message) : error;
    });
}

/** Takes over the session that another tab has begun, and says whether it is of the same user. */
async function renew() {
  const user = session.user;
  await session.onRenewal(await get("session"));
  return session.user === user;
}

/** The raw response, once it is known to be a success. */
export async function send(method, path, body) {
  const attempt = () => (method === "GET" || HARMLESS.includes(path) ? exchange : change)(method, path, body);
  try {
    return await attempt();
  } catch (error) {
    if (error.code === "csrf" && session.user && (await renew())) {
      return attempt();
    }
    if (error.code === "signed-out" && session.user && !session.ended && method !== "DELETE") {
      session.ended = true;
      session.onEnd();
    }
    throw error;
  }
}

export const call = async (method, path, body) => parse(await (await send(method, path, body)).text());

export const get = (path, query) => call("GET", query ? `${path}?${new URLSearchParams(query)}` : path);
