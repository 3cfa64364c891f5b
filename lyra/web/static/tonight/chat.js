// The conversation. A tick appears only beside a receipt, which the server sends once the row is committed.

import { h, patch } from "../lib/dom.js";
import { clock, sentence } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { discard, outbox, send } from "./outbox.js";

const EXAMPLES = [
  "sat down 1/3 at the Aria for 300",
  "seat 4 is Mike, limps everything",
  "AKs vs QQ, what's my equity?",
];

/** `offer(text)` puts words in the composer. */
export function chat(offer, signal) {
  const list = h(".turns", { role: "log", "aria-label": "Conversation" });
  const element = h(".chat", { onscroll }, list);
  let pinned = true;

  // Stay at the newest line as replies grow and the keyboard comes up, unless the player has scrolled back.
  const follow = () => pinned && (element.scrollTop = element.scrollHeight);
  const resizes = new ResizeObserver(follow);
  [element, list].forEach((node) => resizes.observe(node));
  signal.addEventListener("abort", () => resizes.disconnect());
  outbox.addEventListener("told", () => (pinned = true), { signal });

  function onscroll() {
    pinned = element.scrollHeight - element.scrollTop - element.clientHeight < 60;
  }

  function draw({ messages, offline }) {
    const shown = messages.map((message) => ({
      ...message,
      stalled: message.unsent && offline,
      choices: message.question && message === messages.at(-1) ? message.choices : null,
    }));
    patch(list, shown.length ? shown : [null], (message) => (message ? turn(message, offer) : welcome(offer)));
    follow();
  }

  return { element, draw };
}

const welcome = (offer) =>
  h(
    ".welcome",
    h("h1", "Tell me what happens."),
    h("p.dim", "Stacks, hands and reads, in your own words."),
    EXAMPLES.map((text) => h("button.chip", { onclick: () => offer(text) }, text)),
  );

function turn(message, offer) {
  const { text, receipts = [], notices = [], reply, question, choices, hand, unsent, undone, refused } = message;
  return h(
    "article.turn",
    { class: [unsent && "unsent", undone && "undone"] },
    h(".said", h("small", status(message)), h("p.prose", asTapped(text))),
    receipts.map((receipt) => h("p.receipt", icon("check"), h("span.prose", receipt))),
    notices.map((notice) => h("p.notice.prose", notice)),
    reply?.trim() && h("p.reply.prose", reply.trim()),
    question && h("p.question.prose", question),
    refused && h("p.notice.down", { role: "alert" }, `Not logged: ${refused}`),
    h(
      ".choices",
      choices?.map((choice) => h("button.chip", { onclick: () => send({ text: choice }) }, sentence(choice))),
      hand && !undone && h("a.chip", { href: `#/hands/${hand}` }, icon("play"), "Replay"),
      refused && h("button.chip", { onclick: () => (offer(text), discard(message)) }, "Edit"),
      refused && h("button.chip", { onclick: () => discard(message) }, "Discard"),
    ),
  );
}

// The record holds a tap as the command that it ran.
const asTapped = (text) =>
  text
    .replace(/^\/log_stack amount=([\d.]+?)(\.0)?$/, "Stack $1")
    .replace(/^\/add_buyin amount=([\d.]+?)(\.0)?( busted=true)?$/, "Buy-in $1")
    .replace(/^\/add_read note="(.*)" villain_id=\d+$/, "$1")
    .replace(/^\/undo_last$/, "Undo");

function status({ at, unsent, stalled, refused, undone }) {
  if (stalled || refused) return [h("b", "Unsent"), clock(at)];
  if (unsent) return "Sending";
  return [undone && h("b", "Undone"), clock(at)];
}
