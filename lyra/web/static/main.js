// Start-up and the router. A page is a function of its address that returns, or resolves to, its content.

import { fill, h } from "./lib/dom.js";
import { icon } from "./lib/icons.js";
import { ENTRANCE, problem } from "./lib/parts.js";
import { load } from "./lib/storage.js";
import { handsPage } from "./pages/hands.js";
import { lockedPage, takeToken } from "./pages/locked.js";
import { leaderboardPage, modelsPage, reportPage } from "./pages/models.js";
import { playerPage, playersPage } from "./pages/players.js";
import { recapPage, resultsPage } from "./pages/results.js";
import { handPage } from "./replay/hand.js";
import { tournamentPage } from "./replay/tournament.js";
import { connect } from "./tonight/feed.js";
import { tonightPage } from "./tonight/page.js";

const TABS = { table: "Table", results: "Results", players: "Players", hands: "Hands", models: "Models" };
const ROUTES = [
  [/^\/results$/, "results", resultsPage],
  [/^\/results\/(\d+)$/, "results", recapPage],
  [/^\/players$/, "players", playersPage],
  [/^\/players\/(\d+)$/, "players", playerPage],
  [/^\/hands$/, "hands", handsPage],
  [/^\/hands\/(\d+)$/, "hands", handPage],
  [/^\/models$/, "models", modelsPage],
  [/^\/reports\/([^/]+)$/, "models", reportPage],
  [/^\/tournaments\/([^/]+)$/, "models", leaderboardPage],
  [/^\/tournaments\/([^/]+)\/(\d+)$/, "models", tournamentPage],
  [/.*/, "table", tonightPage],
];

const [main, nav] = [document.querySelector("main"), document.querySelector("nav")];
let visit = new AbortController();

function leave() {
  visit.abort();
  visit = new AbortController();
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  return visit.signal;
}

async function route() {
  if (location.hash.startsWith("#token=") && takeToken(location.hash)) history.replaceState(ENTRANCE, "", "/");
  if (!load("token")) return lock();
  connect();
  const signal = leave();
  const [path, query] = location.hash.slice(1).split("?");
  const [pattern, tab, page] = ROUTES.find(([candidate]) => candidate.test(path));
  const link = ([name, label]) =>
    h("a", { href: `#/${name}`, "aria-current": name === tab && "page" }, icon(name), label);
  fill(nav, Object.entries(TABS).map(link)).hidden = false;
  const address = { parts: path.match(pattern).slice(1), query: new URLSearchParams(query), signal };
  main.inert = true;
  const content = await (async () => page(address))().catch(problem);
  if (!signal.aborted) show(content);
}

function lock() {
  if (main.querySelector(".locked")) return;
  leave();
  nav.hidden = true;
  show(lockedPage(route));
}

function show(content) {
  main.inert = false;
  fill(main, content).scrollTo(0, 0);
}

function keepOnDevice() {
  if (navigator.standalone === false) {
    document.querySelector("link[rel=manifest]").href += `?token=${load("token")}`; // Safari on an iPhone
  }
  if (!navigator.serviceWorker) return; // it needs HTTPS or loopback
  // A new version has taken over. Unsent messages and the draft are in storage, so a reload loses nothing.
  if (navigator.serviceWorker.controller) navigator.serviceWorker.oncontrollerchange = () => location.reload();
  const policy = window.trustedTypes?.createPolicy("worker", { createScriptURL: () => "/sw.js" });
  navigator.serviceWorker.register(policy?.createScriptURL("") ?? "/sw.js").catch(console.warn);
}

// Safari lays its keyboard over the page and does not resize it.
visualViewport.addEventListener("resize", () => {
  if (visualViewport.scale !== 1) return;
  document.documentElement.style.setProperty("--visible-height", `${visualViewport.height}px`);
  scrollTo(0, 0);
});
addEventListener("hashchange", route);
addEventListener("locked", lock);
history.replaceState(ENTRANCE, "");
route();
keepOnDevice();
