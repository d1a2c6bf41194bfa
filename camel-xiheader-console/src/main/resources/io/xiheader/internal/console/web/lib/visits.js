// What the user has left on a page, for the return to it. It is kept in memory, until the user signs out.

const MOST_VISITS = 50;
const FIELDS = "input:not([type=file], [type=checkbox], [type=radio], [type=password]), select, textarea";

const visits = new Map();
const edited = new WeakSet();

addEventListener("input", (event) => edited.add(event.target));

const nameOf = (field) => field.name || field.ariaLabel;
const editedIn = (container) => [...container.querySelectorAll(FIELDS)].filter((field) => edited.has(field));
const dismiss = (dialog) => dialog.dispatchEvent(new Event("close"));

function forget(address) {
  visits.get(address)?.dialogs.forEach(dismiss);
  visits.delete(address);
}

export const forgetVisits = () => [...visits.keys()].forEach(forget);

export const dismissDialogs = () => document.querySelectorAll("dialog").forEach(dismiss);

/** A dialog with input is put aside. A mere question is dismissed, since it may no longer hold later. */
export function leave(address, page, kept) {
  const dialogs = [...document.querySelectorAll("dialog:not(.cover)")].filter((dialog) => editedIn(dialog).length > 0);
  for (const dialog of dialogs) {
    dialog.remove();
    dialog.removeAttribute("open");
  }
  forget(address);
  const values = new Map(editedIn(page).map((field) => [nameOf(field), field.value]));
  visits.set(address, { values, dialogs, kept, scroll: scrollY });
  if (visits.size > MOST_VISITS) {
    forget(visits.keys().next().value);
  }
}

/** What the page itself has noted, such as how many rows it had loaded. */
export const keptAt = (address) => visits.get(address)?.kept ?? {};

/** Puts the input back, and returns the scroll position. */
export function comeBack(address, page) {
  const { values = new Map(), dialogs = [], scroll = 0 } = visits.get(address) ?? {};
  visits.delete(address);
  for (const field of page.querySelectorAll(FIELDS)) {
    if (values.has(nameOf(field))) {
      field.value = values.get(nameOf(field));
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }
  for (const dialog of dialogs) {
    document.body.append(dialog);
    dialog.showModal();
  }
  return scroll;
}
