// Without this script the page is a worksheet whose answers open one by one.
const form = document.querySelector("form");
const items = [...form.querySelectorAll("fieldset")];
const score = form.querySelector("[role=status]");
const answerFields = "input:not([type=checkbox]), textarea";
let marked = false;

// Case, accents, punctuation and a leading article do not count.
const normal = (text) =>
  text.normalize("NFKD").toLowerCase().trim().replace(/^(the|an?)\s+/, "").replace(/[^\p{L}\p{N}]/gu, "");

function typedRight(item) {
  const field = item.querySelector("[data-accepted]");
  const typed = field && normal(field.value);
  return Boolean(typed) && JSON.parse(field.dataset.accepted).map(normal).includes(typed);
}

function show() {
  let total = 0;
  for (const item of items) {
    const right = typedRight(item) || Boolean(item.querySelector("[data-right]:checked"));
    const written = item.querySelector("[type=text], textarea")?.value.trim();
    const answered = written || item.querySelector(":checked");
    const wrong = item.querySelector("textarea") ? "Compare it with the answer" : "Wrong";
    const verdict = right ? "Right" : answered ? wrong : "Not answered";
    total += right;
    item.className = marked ? (right ? "right" : "wrong") : "";
    item.querySelector(".verdict").textContent = marked ? verdict : "";
    item.querySelector("details").hidden = !marked;
    item.querySelector("details").open = marked;
    item.querySelector(".claim")?.toggleAttribute("hidden", !written || typedRight(item));
    for (const field of item.querySelectorAll(answerFields)) field.disabled = marked;
  }
  score.textContent = marked ? `You got ${total} of ${items.length}.` : "";
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  marked = true;
  show();
  score.focus();
});
form.addEventListener("reset", () => {
  marked = false;
  show();
  form.querySelector(answerFields).focus();
});
// Enter after one answer must not hand in the whole quiz.
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
});
form.addEventListener("change", show);
form.querySelector(".actions").hidden = false;
show();
