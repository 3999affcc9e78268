// @ts-nocheck
import { create, html } from "../../web/view/dom.js";
import { tr } from "../../web/view/language.js";

// The site's days. A date is its ISO text on the player's own calendar, never a count of hours.
export const Days = (() => {
  const loaded = new Map();
  const preview = new URLSearchParams(location.search).has("preview");
  const atNoon = (date) => new Date(`${date}T12:00:00Z`);

  function today() {
    const now = new Date();
    return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())).toISOString().slice(0, 10);
  }

  const before = (date) => new Date(atNoon(date) - 864e5).toISOString().slice(0, 10);
  const isDate = (text) => /^\d{4}-\d\d-\d\d$/.test(text) && atNoon(text).toJSON()?.slice(0, 10) === text;
  const IN_FULL = { weekday: "long", day: "numeric", month: "long", year: "numeric" };
  const say = (date, parts) =>
    atNoon(date).toLocaleDateString(SITE.lang === "en" ? "en-GB" : SITE.lang, { ...parts ?? IN_FULL, timeZone: "UTC" });

  function short(date) {
    const [year, month, day] = date.split("-");
    return tr("{year}-{month}-{day}", { year, month, day });
  }

  const all = () => Object.keys(SITE.days).sort();
  const open = () => all().filter((date) => preview || date <= today());
  const latest = () => all().findLast((date) => date <= today()) ?? open()[0];

  // A script, because a page opened from the disk may not fetch.
  const run = (src) => new Promise((settle) => document.head.append(create(html("script", { src, load: settle, error: settle }))));

  // Null if it cannot be loaded.
  async function load(date) {
    if (!loaded.has(date)) await run(`days/${date}.js?${SITE.stamps?.[date] ?? ""}`);
    return loaded.get(date) ?? null;
  }

  // The publisher may have added days since this page was loaded, or cached.
  const lookForMore = () => run(`site.js?${Date.now()}`);

  globalThis.Days = { add: (day) => loaded.set(day.date, day) }; // which a day's file calls
  return { today, before, isDate, say, short, all, open, latest, load, lookForMore };
})();
