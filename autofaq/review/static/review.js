import { $, filters, inTurn, isShortcut, onFilter, post } from "./page.js";

const ARROWS = { ArrowRight: "next", ArrowLeft: "previous" };
const undoable = [];
let current = null;

async function show(at = "", step = 0) {
  const view = await post("/entry", { ...filters(), at, step });
  current = view.entry;
  $(".actions").inert = false;
  $("#view").innerHTML = view.html;
  history.replaceState(null, "", `${location.search || "?"}#${current?.id ?? ""}`);
  for (const button of document.querySelectorAll("[aria-label=Decide] button")) button.disabled = !current;
  const [marked, section] = [$(".marked"), $("#source .answer")];
  if (marked) section.scrollTop = marked.offsetTop - section.clientHeight / 4;
  window.scrollTo(0, 0);
}

// Someone who has tabbed to a button stays on it.
function focusEntry() {
  if (!document.activeElement.closest(".actions")) $("#entry")?.focus({ preventScroll: true });
}

async function decide(action, step, wording = {}) {
  if (!current) return;
  const done = await post("/decide", { ...current, action, ...wording });
  undoable.push({ id: current.id, token: done.token });
  $("#said").textContent = done.said;
  await show(current.id, step);
}

function toggleRewording(open) {
  $("#reword").hidden = !open;
  $("#wording").hidden = $(".actions").inert = open;
  if (!open) return focusEntry();
  const { question } = $("#reword").elements;
  question.focus();
  question.setSelectionRange(question.value.length, question.value.length);
}

const ACTIONS = {
  approve: () => decide("approve", 1),
  hide: () => decide("hide", 1),
  pin: () => decide("pin", 0),
  reset: () => decide("reset", 0),
  next: () => show(current?.id, 1),
  previous: () => show(current?.id, -1),
  async undo() {
    const last = undoable.at(-1);
    if (last) await post("/undo", { token: last.token });
    undoable.pop();
    $("#said").textContent = last ? "Undone." : "There is nothing to undo.";
    if (last) await show(last.id);
  },
};

// From the moment of asking until the form closes, letters are text and must decide nothing.
let rewording = false;

function act(action) {
  if (rewording) return $("#reword textarea")?.focus();
  rewording = action === "reword";
  inTurn(async () => {
    if (action !== "reword") return ACTIONS[action]().then(focusEntry, stopRewording);
    rewording = Boolean(current);
    if (current) toggleRewording(true);
  });
}

function stopRewording(error) {
  rewording = false;
  throw error;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-action]");
  if (button) act(button.dataset.action);
  if (target.id === "copy") {
    target.form.elements.answer.value ||= target.value;
    target.form.elements.answer.focus();
  }
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.isComposing) return;
  if (key === "Escape" && rewording) return $("#reword")?.reset();
  if (key === "Enter" && !event.shiftKey && target.matches("textarea")) {
    event.preventDefault();
    return target.form.requestSubmit();
  }
  const button = $(`[aria-keyshortcuts="${CSS.escape(key.toUpperCase())}"]`);
  const action = ARROWS[key] ?? button?.dataset.action;
  if (!action || !isShortcut(event)) return;
  event.preventDefault();
  // A key that is held down may move, but not decide on entries that nobody saw.
  if (!event.repeat || action === "next" || action === "previous") act(action);
});

$("#view").addEventListener("submit", (event) => {
  event.preventDefault();
  if (!rewording) return;
  const wording = Object.fromEntries(new FormData(event.target));
  rewording = false;
  focusEntry();
  inTurn(() => decide("reword", 1, wording).then(focusEntry, (error) => {
    rewording = true;
    toggleRewording(true);
    throw error;
  }));
});

$("#view").addEventListener("reset", () => {
  rewording = false;
  toggleRewording(false);
});

onFilter(async () => {
  rewording = false;
  await show();
});
inTurn(() => show(decodeURIComponent(location.hash.slice(1))).then(focusEntry));
