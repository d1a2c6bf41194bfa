// Modal dialogs.

import { h } from "./dom.js";
import { button, form, submit } from "./parts.js";

/**
 * Asks, and resolves to what accept makes of the form's values, or to null if the user backs out.
 * If accept throws, the dialog stays open and shows why.
 */
export function ask({ title, content, yes, no = "Back", accept = () => true }) {
  return new Promise((resolve) => {
    const finish = (result) => {
      dialog.close();
      dialog.remove();
      resolve(result);
    };
    const dialog = h(
      "dialog",
      { "aria-label": title, onclose: () => finish(null) },
      form(
        { class: "stack" },
        async (values) => finish(await accept(values)),
        h("h2", {}, title),
        content,
        h(
          "div",
          { class: "row end" },
          button(no, () => finish(null)),
          submit(yes),
        ),
      ),
    );
    document.body.append(dialog);
    dialog.showModal();
  });
}
