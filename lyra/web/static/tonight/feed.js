// Tonight as the page knows it: the server's last word, the replies now streaming, and what is still unsent.

import { get, subscribe } from "../lib/api.js";
import { load, save } from "../lib/storage.js";
import { flush, outbox, stalled, waiting } from "./outbox.js";

const ABANDONED = 60_000; // ms after which a silent reply is taken to have been cut short

/** Raises "change". */
export const feed = new EventTarget();

let snapshot = load("tonight") ?? { state: null, stack_line: [], messages: [], received: 0 };
let linked, token, subscription, frame;
const streaming = new Map(); // id → message, until a snapshot holds the finished turn

/** A turn brings several changes at once; the page is drawn for them once a frame. */
function changed() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(() => feed.dispatchEvent(new Event("change")));
}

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
  for (const [id, { heard }] of streaming) if (snapshot.received - heard > ABANDONED) streaming.delete(id);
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
  const known = snapshot.messages.find((message) => message.id === id);
  if (known?.finished) return;
  const message = streaming.get(id) ?? { id, at, text, receipts: [...(known?.receipts ?? [])], notices: [], reply: "" };
  streaming.set(id, Object.assign(message, { heard: Date.now() }));
  if (event.kind === "saved") Object.assign(message, { receipts: event.receipts, notices: [], reply: "" });
  else if (event.kind === "receipt") message.receipts.push(event.text);
  else if (event.kind === "notice") message.notices.push(event.text);
  else if (event.kind === "text") message.reply += event.text;
  else if (event.kind === "question") message.question = event.text;
  changed();
});
