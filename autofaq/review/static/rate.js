import { $, filters, inTurn, isShortcut, onFilter, post } from "./page.js";

const ANIMALS = "badger crane dolphin elephant falcon gecko heron ibex lynx otter panda wombat".split(" ");
const STORED = "autofaq-rater";
const random = (count) => crypto.getRandomValues(new Uint32Array(1))[0] % count;
const rater = (localStorage[STORED] ??= `anonymous-${ANIMALS[random(ANIMALS.length)]}-${10000 + random(90000)}`);
let current = null;
let last = null;

async function show(key = "") {
  const view = await post("/item", { ...filters(), rater, key });
  current = view.key;
  $("#view").innerHTML = view.html;
  $("#back").hidden = !last || last.key === current;
  window.scrollTo(0, 0);
}

const focus = (selector) => $(selector).focus();
const begin = () => $("[name=grammar]")?.focus({ preventScroll: true });

function offerReason() {
  const { meaningful, reason } = $("#marks").elements;
  $("#why").hidden = reason.disabled = !["no", "maybe"].includes(meaningful.value);
  reason.required = meaningful.value === "maybe";
}

// A digit marks the scale that has the focus, a letter says whether it is meaningful.
function type(key) {
  const form = $("#marks");
  if (!form) return;
  if (key === "enter") return form.requestSubmit();
  const onGrammar = document.activeElement.name === "grammar" || !form.elements.grammar.value;
  const name = "ynm".includes(key) ? "meaningful" : onGrammar ? "grammar" : "answerability";
  const choice = $(`[name=${name}][value^="${key}"]`);
  choice.click();
  if (name === "answerability") choice.focus();
  else focus(name === "grammar" ? "[name=meaningful]" : key === "m" ? "[name=reason]" : "[name=answerability]");
}

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (key === "enter" && event.target.name === "reason" && !$("#marks").elements.answerability.value) {
    event.preventDefault();
    focus("[name=answerability]");
  } else if (isShortcut(event) && (/^[0-5ynm]$/.test(key) || (key === "enter" && !event.target.matches("a, button")))) {
    event.preventDefault();
    if (!event.repeat) type(key);
  }
});

$("#view").addEventListener("change", offerReason);

$("#view").addEventListener("submit", (event) => {
  event.preventDefault();
  const [key, marks] = [current, Object.fromEntries(new FormData(event.target))];
  inTurn(async () => {
    if (key !== current) return; // Submitted twice.
    const numbers = { grammar: Number(marks.grammar), answerability: Number(marks.answerability) };
    await post("/rating", { key, marks: { ...marks, ...numbers, rater } });
    last = { key, marks };
    await show().then(begin);
  });
});

$("#view").addEventListener("click", ({ target }) => {
  if (target.id !== "back") return;
  inTurn(async () => {
    await show(last.key).then(begin);
    for (const [name, value] of Object.entries(last.marks)) $("#marks").elements[name].value = value;
    offerReason();
  });
});

onFilter(() => show());
inTurn(() => show().then(begin));
