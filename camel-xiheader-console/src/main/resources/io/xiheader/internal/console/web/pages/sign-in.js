import { call, session } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { button, field, form, submit } from "../lib/parts.js";

export const signInPage = (begin, ...more) =>
  form(
    { class: "card sign-in" },
    async (login) => begin(await call("POST", "session", login)),
    h("h1", { class: "row" }, h("img", { src: "icon.svg", alt: "", width: 28, height: 28 }), "xiheader console"),
    more,
    field("User", h("input", { name: "user", required: true, autocomplete: "username", autocapitalize: "none" })),
    field(
      "Password",
      h("input", { name: "password", type: "password", required: true, autocomplete: "current-password" }),
    ),
    submit("Sign in"),
  );

/** Covers the page, which so keeps all that was typed into it. */
export function signInAgain(begin, signOut) {
  const dialog = h(
    "dialog",
    {
      class: "cover",
      "aria-label": "Sign in",
      closedby: "none",
      onclose: () => (session.ended ? dialog.open || dialog.showModal() : dialog.remove()),
    },
    signInPage(
      (identity) => {
        dialog.close();
        dialog.remove();
        return begin(identity);
      },
      h("p", {}, `The session of ${session.user} has ended. Sign in to go on where you were.`),
    ),
    h("div", { class: "row end" }, button("Sign out", signOut)),
  );
  document.body.append(dialog);
  dialog.showModal();
}
