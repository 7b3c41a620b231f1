// Keeping a page up to date. An event only says that there is news; the page is then drawn again by the server.
import { Refused, ask, pause } from "./requests.js";

const main = document.querySelector("main");
const entries = document.querySelector("#log .entries");
const offline = document.querySelector("#offline");
const drawn = new Map([...document.querySelectorAll("[data-live]")].map((part) => [part.id, part.innerHTML]));

// The server says that it is there every 15 seconds, but a browser does not pass that on, so a dead line looks quiet.
const RENEWAL = 60000;

let shown = Number(main.dataset.after);
let heard = shown;
let stream, refreshing, again;

/** What finds the same control once its part of the page has been replaced. */
export const likeness = (element) => element?.dataset?.form ?? element?.textContent;

export function refocus(like, within = main) {
  [...within.querySelectorAll("a, button, summary")].find((control) => likeness(control) === like)?.focus();
}

function replace(part, html) {
  const like = part.contains(document.activeElement) && likeness(document.activeElement);
  const opened = [...part.querySelectorAll("details[open][id]")].map((old) => [old.id, old.querySelector("input")]);
  part.innerHTML = html;
  for (const [id, field] of opened) {
    const details = document.getElementById(id);
    details?.setAttribute("open", "");
    if (field?.name === "--dice" && details?.querySelector("input")) details.querySelector("input").value = field.value;
  }
  if (like) refocus(like, part);
}

async function catchUp() {
  const url = new URL(location);
  url.searchParams.set("after", shown);
  const page = new DOMParser().parseFromString(await ask(url), "text/html");
  for (const part of page.querySelectorAll("[data-live]")) {
    if (drawn.get(part.id) === part.innerHTML) continue;
    drawn.set(part.id, part.innerHTML);
    replace(document.getElementById(part.id), part.innerHTML);
  }
  const latest = Number(page.querySelector("main").dataset.after);
  const fresh = [...page.querySelectorAll("#log .entries > li")];
  entries?.prepend(...fresh);
  for (const entry of [...(page.querySelector("#changed")?.content.children ?? [])]) {
    document.getElementById(entry.id)?.replaceWith(entry);
  }
  if (fresh.length) document.querySelector("#latest").textContent = fresh[0].dataset.summary;
  shown = fresh.length ? Number(fresh[0].dataset.id) : latest;
  return shown < latest;
}

export async function refresh() {
  if (Number.isNaN(shown)) return;
  again = true;
  if (refreshing) return;
  refreshing = true;
  while (again) {
    again = false;
    try {
      if (await catchUp()) again = true;
      offline.textContent = "";
      await pause(again ? 50 : 0);
    } catch (fault) {
      if (fault instanceof Refused && fault.status < 429) return location.reload();
      offline.textContent = "Out of touch with the table. Trying again…";
      again = true;
      await pause(1000);
    }
  }
  refreshing = false;
}

function listen() {
  stream?.close();
  if (document.hidden) return;
  const own = (stream = new EventSource(`/api/events?after=${(heard = Math.max(heard, shown))}`));
  own.onmessage = (event) => {
    heard = Number(event.lastEventId);
    refresh();
  };
  own.onerror = async () => {
    own.close();
    refresh();
    await pause(1000);
    if (stream === own) listen();
  };
}

function wake() {
  listen();
  if (!document.hidden) refresh();
}

if (!Number.isNaN(shown)) {
  listen();
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  setInterval(wake, RENEWAL);
}
