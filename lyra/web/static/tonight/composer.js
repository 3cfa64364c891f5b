// The box to type in. A half-told hand survives a reload or a change of page.

import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { later, sheet } from "../lib/parts.js";
import { load, save } from "../lib/storage.js";
import { send } from "./outbox.js";

export function composer() {
  // Autocorrect would turn "utg" and "A5s" into other words.
  const plain = { autocapitalize: "off", autocorrect: "off", spellcheck: "false", enterkeyhint: "send" };
  const input = h("textarea", {
    rows: 1,
    placeholder: "What happened?",
    "aria-label": "Message",
    oninput,
    onkeydown,
    ...plain,
  });
  const button = iconButton("send", "Send", { type: "submit", class: "primary", onpointerdown: keepKeyboard });
  const element = h("form.composer", { onsubmit }, input, button);

  function oninput() {
    save("draft", input.value);
    input.style.height = "";
    if (input.value) input.style.height = `${input.scrollHeight}px`;
  }

  function onkeydown(event) {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) onsubmit(event);
  }

  function onsubmit(event) {
    event.preventDefault();
    const text = input.value.trim();
    if (/^\/help\b/.test(text)) showHelp(text.slice(5));
    else if (text) send({ text }); // throws if it cannot be stored, and then the words stay in the box
    input.value = "";
    oninput();
  }

  function offer(text) {
    input.value = [input.value.trim(), text].filter(Boolean).join(" ");
    input.focus();
    oninput();
  }

  input.value = load("draft") ?? "";
  requestAnimationFrame(() => {
    oninput();
    if (matchMedia("(hover: hover)").matches) input.focus();
  });
  return { element, offer };
}

const showHelp = (topic) => sheet("Commands", later(get("help", { topic }).then(({ text }) => h("pre", text))));
const keepKeyboard = (event) => event.preventDefault();
