// What the buttons and forms do.
import { likeness, refocus, refresh } from "./live.js";
import { orderOf } from "./orders.js";
import { ask, inWords, insist, newId, pause } from "./requests.js";

const dialog = document.querySelector("dialog");
const body = document.querySelector("#dialog-body");

// Longer than the gap in a double tap, whose second tap must land on nothing.
const SETTLING = 400;

/** For each form, the command that it last sent and got no answer to. Sending the same again reuses its id. */
const unanswered = new WeakMap();
const sending = new WeakSet();
let opener;

async function hold(buttons) {
  const enabled = [...buttons].filter((button) => !button.disabled);
  for (const button of enabled) button.disabled = true;
  await pause(SETTLING);
  for (const button of enabled) button.disabled = false;
}

function show(html) {
  body.innerHTML = html;
  body.querySelector("h2")?.setAttribute("id", "dialog-title");
  if (!dialog.open) {
    opener = likeness(document.activeElement);
    dialog.showModal();
  }
  body.focus();
  dialog.scrollTop = 0;
  hold(dialog.querySelectorAll("button:not([type=button], .quiet)"));
  showChance(body.querySelector("[data-chance]"));
}

function complain(fault, form) {
  const place = form?.querySelector(".error");
  if (!place?.isConnected) show('<h2>That was not done</h2><p class="error" role="alert"></p>');
  (place?.isConnected ? place : body.querySelector(".error")).textContent = inWords(fault);
}

async function showChance(form) {
  if (!form) return;
  const words = () => orderOf(form).order.words;
  const asked = words();
  const text = asked.length > 1 ? await ask("/chance", { text: "", words: asked }).catch(inWords) : "";
  if (String(asked) === String(words())) form.querySelector("output").textContent = text;
}

async function send(form, order) {
  const content = JSON.stringify(order);
  if (unanswered.get(form)?.content !== content) unanswered.set(form, { content, id: newId() });
  const html = await insist("/do", { ...order, request_id: unanswered.get(form).id });
  unanswered.delete(form);
  return html;
}

async function submit(form, submitter) {
  const { before, order } = orderOf(form, submitter);
  for (const first of before) {
    await send(form, first.order);
    first.field.closest("fieldset").remove();
  }
  const html = await send(form, order);
  const saved = submitter?.matches("[data-saves]");
  const into = !saved && form.dataset.into && document.querySelector(form.dataset.into);
  if (saved || "phrase" in form.dataset) form.reset();
  if ("previews" in form.dataset) offerSaving(form, !saved);
  if (into) {
    into.innerHTML = html;
    if (submitter) into.scrollIntoView({ block: "nearest" });
  } else {
    show(html);
  }
}

/** Only what has been previewed can be saved. */
function offerSaving(form, offered) {
  form.querySelector("[data-saves]").hidden = !offered;
  if (!offered) document.querySelector(form.dataset.into).replaceChildren();
}

addEventListener("submit", async (event) => {
  const form = event.target;
  if (!("command" in form.dataset)) return;
  event.preventDefault();
  if (sending.has(form)) return;
  sending.add(form);
  form.ariaBusy = "true";
  form.querySelector(".error")?.replaceChildren();
  await submit(form, event.submitter).catch((fault) => complain(fault, form));
  form.ariaBusy = null;
  sending.delete(form);
  refresh();
});

addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  const { form, step, copies, print } = button.dataset;
  if (form) insist(form).then(show, complain);
  if (print !== undefined) window.print();
  if (step) {
    const field = button.parentElement.querySelector("input");
    field.value = Math.min(field.max || Infinity, Math.max(field.min || -Infinity, Number(field.value) + Number(step)));
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  if (copies) {
    // The newer clipboard interface is missing on a plain-HTTP local network.
    document.querySelector(copies).select();
    if (document.execCommand("copy")) button.textContent = "Copied";
  }
});

addEventListener("input", async ({ target: field }) => {
  const form = field.form;
  if (form && "previews" in form.dataset) offerSaving(form, false);
  for (const other of form?.querySelectorAll("[data-with]") ?? []) {
    other.required = Boolean(document.querySelector(other.dataset.with).value);
  }
  if (form && "chance" in form.dataset) showChance(form);
  if (!field.dataset.fills || !field.files.length) return;
  try {
    document.querySelector(field.dataset.fills).value = await ask("/text", field.files[0]);
    if ("previews" in form.dataset) form.requestSubmit(form.querySelector("button"));
  } catch (fault) {
    complain(fault, form);
  }
});

dialog.addEventListener("close", () => {
  if (dialog.open) return;
  body.replaceChildren();
  // The button that opened it may have been drawn again meanwhile.
  if (!document.activeElement.closest("main")) refocus(opener);
});

document.querySelector("[data-at-once]")?.requestSubmit();
