import { call } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { field, form, submit } from "../lib/parts.js";

export const signInPage = (begin) =>
  form(
    { class: "card sign-in" },
    async (login) => begin(await call("POST", "session", login)),
    h("h1", { class: "row" }, h("img", { src: "icon.svg", alt: "", width: 28, height: 28 }), "xiheader console"),
    field("User", h("input", { name: "user", required: true, autocomplete: "username", autocapitalize: "none" })),
    field(
      "Password",
      h("input", { name: "password", type: "password", required: true, autocomplete: "current-password" }),
    ),
    submit("Sign in"),
  );
