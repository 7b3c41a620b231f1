// From a form to a command. The form's markup says everything, so this knows no system and no command.
//
//   data-command   the command's first words
//   data-as-of     the latest check when the form was drawn; a newer one makes it stale
//   name="word"    an argument; "word:SLOT" is one of a group, and "times:SLOT" repeats it
//   name="--x"     an option
//   name="before"  a command to send first, as a JSON list
//   data-template  how a number is written; data-replaces names the group that it overrides
//   data-keyword   a word that goes before the value; data-last puts both at the end
//   data-with      counts only if that other field is filled

function counts(field, submitter) {
  if (field.tagName === "BUTTON") return field === submitter && (field.value || field.name.startsWith("--"));
  if (["radio", "checkbox"].includes(field.type) && !field.checked) return false;
  return field.value.trim() && (!field.dataset.with || document.querySelector(field.dataset.with).value);
}

function written({ dataset, value }) {
  if (!dataset.template) return value;
  return dataset.template.replace(value.startsWith("-") ? /\+?N/ : "N", Number(value));
}

export function orderOf(form, submitter) {
  const fields = [...form.elements].filter((field) => field.name && counts(field, submitter));
  fields.sort((one, other) => ("last" in one.dataset) - ("last" in other.dataset));
  const replaced = fields.map((field) => field.dataset.replaces).filter(Boolean);
  const order = { text: form.dataset.command, words: [], options: {}, as_of: form.dataset.asOf };
  const before = [];
  for (const field of fields) {
    const [name, slot] = field.name.split(":");
    if (name === "text") {
      order.text = field.value;
    } else if (name === "before") {
      const [text, ...words] = JSON.parse(field.value);
      before.push({ field, order: { text, words } });
    } else if (name.startsWith("--")) {
      // A phone's number pad has a decimal point and no comma.
      const value = name === "--dice" ? field.value.replaceAll(".", ",") : field.value;
      order.options[name.slice(2)] = field.type === "checkbox" ? "" : value;
    } else if (name === "word" && !replaced.includes(slot)) {
      const times = Math.min(9, Math.max(1, Math.round(form.elements[`times:${slot}`]?.value ?? 1)));
      order.words.push(...[field.dataset.keyword ?? []].flat(), ...Array(times).fill(written(field)));
    }
  }
  if ("phrase" in form.dataset) order.who = document.querySelector("[data-who]")?.dataset.who ?? "";
  return { before, order };
}
