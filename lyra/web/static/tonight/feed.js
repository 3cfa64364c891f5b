// Tonight as the page knows it: the server's last word, the replies now streaming, and what is still unsent.

import { get, subscribe } from "../lib/api.js";
import { load, save } from "../lib/storage.js";
import { flush, outbox, stalled, waiting } from "./outbox.js";

/** Raises "change". */
export const feed = new EventTarget();

let snapshot = load("tonight") ?? { state: null, stack_line: [], messages: [], received: 0 };
let [linked, token, subscription] = [null, null, null];
const streaming = new Map(); // id → message, until a snapshot holds the finished turn

const changed = () => feed.dispatchEvent(new Event("change"));

export function tonight() {
  const messages = new Map(snapshot.messages.map((message) => [message.id, message]));
  for (const [id, message] of streaming) messages.set(id, message);
  for (const entry of waiting()) {
    if (entry.refused || !messages.has(entry.id)) messages.set(entry.id, { ...entry, unsent: true });
  }
  return { ...snapshot, messages: [...messages.values()], offline: linked === false || stalled() };
}

/** Start listening, or start again with a new token. */
export function connect() {
  if (token === load("token")) return;
  token = load("token");
  subscription?.abort();
  subscription = new AbortController();
  subscribe(() => "tonight/live", { signal: subscription.signal, onmessage, onlink });
  flush();
}

function onmessage(message) {
  snapshot = { ...message, received: Date.now() };
  for (const { id, finished } of snapshot.messages) if (finished) streaming.delete(id);
  changed();
  save("tonight", snapshot);
}

function onlink(up) {
  if (up === linked) return;
  linked = up;
  changed();
  if (up) flush();
  else get("state").catch(() => {}); // a socket does not say why it was refused; a request does
}

outbox.addEventListener("change", changed);
outbox.addEventListener("turn", ({ detail: { entry, event } }) => {
  const { id, at, text } = entry;
  if (snapshot.messages.some((message) => message.id === id && message.finished)) return;
  const message = streaming.get(id) ?? { id, at, text, receipts: [], notices: [], reply: "" };
  streaming.set(id, message);
  if (event.kind === "saved") Object.assign(message, { receipts: event.receipts, notices: [], reply: "" });
  else if (event.kind === "receipt") message.receipts.push(event.text);
  else if (event.kind === "notice") message.notices.push(event.text);
  else if (event.kind === "text") message.reply += event.text;
  else if (event.kind === "question") message.question = event.text;
  else if (event.kind === "done") message.finished = true;
  changed();
});
