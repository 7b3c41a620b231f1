// The pages that come before a seat or a campaign.
import { ask, inWords } from "./requests.js";

const form = document.querySelector("form[data-post]");

form?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const fields = Object.fromEntries(new FormData(form));
  if (event.submitter?.name) fields[event.submitter.name] = event.submitter.value;
  try {
    await ask(form.dataset.post, fields);
    location.replace("/");
  } catch (fault) {
    form.querySelector(".error").textContent = inWords(fault);
  }
});

function joinByLink() {
  if (!form?.elements.token || !location.hash) return;
  form.elements.token.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  form.requestSubmit();
}

addEventListener("hashchange", joinByLink);
joinByLink();
