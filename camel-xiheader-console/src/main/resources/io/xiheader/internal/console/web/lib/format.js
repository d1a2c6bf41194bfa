// Numbers, times and names as people read them.

export const count = (number) => number.toLocaleString("en", { maximumFractionDigits: number < 10 ? 2 : 0 });

export const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

const scaled = (value, units) => {
  const [unit, name] = units.findLast(([size]) => value >= size) ?? units[0];
  return `${Number((value / unit).toFixed(value / unit < 10 ? 1 : 0))} ${name}`;
};

export const duration = (seconds) =>
  seconds === 0
    ? "0"
    : scaled(seconds, [
        [0.001, "ms"],
        [1, "s"],
        [60, "min"],
        [3600, "h"],
        [86400, "d"],
      ]);

export const size = (bytes) =>
  scaled(bytes, [
    [1, "B"],
    [1e3, "kB"],
    [1e6, "MB"],
    [1e9, "GB"],
  ]);

export const age = (since, now) => duration(Math.max(1, Math.round((Date.parse(now) - Date.parse(since)) / 1000)));

/** In the browser's time zone, as 2026-03-02 08:15:00. */
export function dateTime(instant) {
  const date = new Date(instant);
  return new Date(date - date.getTimezoneOffset() * 60000).toISOString().slice(0, 19).replace("T", " ");
}

/** A time as the API reads it, in UTC unless it has an offset; in milliseconds, or NaN. */
export const instant = (text) => Date.parse(/T[\d:.]+$/.test(text) ? `${text}Z` : text);

export const clock = (instant) => dateTime(instant).slice(11);

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** senderService as "Sender service". */
export const words = (key) => capital(key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`));

/** A failure's text without the names of Java's exceptions. One that is all there is to say becomes words. */
export const withoutJava = (text) =>
  text
    .replace(/\b(?:[a-z]\w*\.)+[A-Z][\w$]*(?:Exception|Error): /g, "")
    .replace(
      /\b(?:[a-z]\w*\.)*([A-Z]\w*)Exception\b/g,
      (_, name) => `${name.replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase()} error`,
    );

export const receiverName = (name) => name || "(no receiver)";
