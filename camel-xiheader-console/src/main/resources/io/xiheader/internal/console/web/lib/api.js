// Calls the JSON API, and knows who is signed in.

export const session = { user: null, role: null, csrfToken: null, node: null, onEnd() {} };

export const isAdmin = () => session.role === "admin";

export class ApiError extends Error {
  constructor(answer) {
    super(answer.error);
    this.code = answer.code;
    this.answer = answer;
  }
}

/** The raw response, once it is known to be a success. */
export async function send(method, path, body) {
  const response = await fetch(`api/${path}`, {
    method,
    headers: { "Content-Type": "application/json", "X-CSRF-Token": session.csrfToken ?? "none" },
    body: body === undefined ? undefined : JSON.stringify(body),
  }).catch(() => {
    throw new ApiError({ code: "unreachable", error: "The server does not answer." });
  });
  if (response.ok) {
    return response;
  }
  const answer = await response.json().catch(() => ({ error: `The server answered with status ${response.status}.` }));
  // A wrong token means that another tab has signed in anew.
  if ((answer.code === "signed-out" || answer.code === "csrf") && session.user) {
    session.user = null;
    session.onEnd();
  }
  throw new ApiError(answer);
}

export const call = async (method, path, body) => (await send(method, path, body)).json();

export const get = (path, query) => call("GET", query ? `${path}?${new URLSearchParams(query)}` : path);
