// What stays on this device: the token, unsent messages, and the last view of tonight.

const PREFIX = "lyra:";

export const load = (key) => JSON.parse(localStorage.getItem(PREFIX + key));
export const save = (key, value) => localStorage.setItem(PREFIX + key, JSON.stringify(value));
export const forget = (key) => localStorage.removeItem(PREFIX + key);

export const loadAll = (start) =>
  Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX + start))
    .map((key) => load(key.slice(PREFIX.length)))
    .filter(Boolean);
