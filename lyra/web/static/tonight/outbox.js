// Everything told to Lyra goes through here, link or no link. An entry is stored before it is sent and removed
// only once the server says that it has it. The server knows an id that it has seen, so sending twice is safe.

import { lines, Refusal, request } from "../lib/api.js";
import { now } from "../lib/format.js";
import { forget, load, loadAll, save } from "../lib/storage.js";

const PATIENCE = 10_000; // ms for the server to confirm, before sending again
const MODEL_PATIENCE = 60_000; // ms for a model to log what the rules could not, before moving on
const NEVER_ACCEPTED = [400, 404, 413, 422];

/** Raises "told" for a new entry, "change", and "turn" with `{ entry, event }` for each event of a turn. */
export const outbox = new EventTarget();

// One key an entry, so that two tabs cannot overwrite each other's.
const key = ({ id }) => `outbox:${id}`;
export const waiting = () => loadAll("outbox:").sort((a, b) => a.order - b.order);
const changed = () => outbox.dispatchEvent(new Event("change"));

/** `told` is { text }, or { text, tool, args } for a call that `text` describes until it is saved. */
export function send(told) {
  const id = [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("-");
  const entry = { ...told, id, at: now(), order: (waiting().at(-1)?.order ?? 0) + 1 };
  save(key(entry), entry);
  flush();
  outbox.dispatchEvent(new Event("told"));
  changed();
}

export function discard(entry) {
  forget(key(entry));
  changed();
}

let [busy, failures, retry, inFlight] = [false, 0, null, null];

/** Deliver in order: nothing is sent until all before it are confirmed. */
export async function flush() {
  if (busy) return;
  busy = true;
  clearTimeout(retry);
  try {
    for (let entry; (entry = waiting().find(({ refused }) => !refused)); failures = 0) await deliver(entry);
  } catch {
    navigator.storage?.persist?.(); // ask that the browser not evict what is waiting
    retry = setTimeout(flush, Math.min(500 * 2 ** failures++, 8000));
  } finally {
    busy = false;
    changed();
  }
}

export const stalled = () => failures > 0;

/** Resolves when the message has had its effect. Its reply streams on until the next is sent. */
function deliver(entry) {
  const { id, at, text, tool, args } = entry;
  const [path, body] = tool
    ? [`tools/${tool}?${new URLSearchParams({ id, at })}`, args]
    : ["messages", { id, at, text }];
  inFlight?.abort(); // a browser has only six connections; the rest of that reply will come by the socket
  const abort = (inFlight = new AbortController());
  const timer = setTimeout(() => abort.abort(), PATIENCE);
  const announce = (event) => outbox.dispatchEvent(new CustomEvent("turn", { detail: { entry, event } }));

  async function read(confirm) {
    const response = await request(path, { body, headers: { Accept: "application/x-ndjson" }, signal: abort.signal });
    for await (const event of lines(response)) {
      announce(event);
      if (event.kind !== "saved") continue;
      clearTimeout(timer);
      discard(entry);
      if (event.settled) confirm();
      else setTimeout(confirm, MODEL_PATIENCE);
    }
    if (load(key(entry))) throw new Error("the answer was not Lyra's"); // a Wi-Fi sign-in page, perhaps
    confirm();
  }

  return new Promise((confirm, fail) => read(confirm).catch(fail)).catch((error) => {
    if (!(error instanceof Refusal && NEVER_ACCEPTED.includes(error.status))) throw error;
    if (load(key(entry))) save(key(entry), { ...entry, refused: error.message }); // kept, for the player to mend
  });
}

addEventListener("storage", changed);
