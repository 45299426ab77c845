// What the pages share.

export const $ = (selector) => document.querySelector(selector);

const filter = $("#filter");
let queue = Promise.resolve();

// Runs one step after another, so that keys typed ahead of the server act in their order.
// After a failure the steps that were waiting are dropped: they were meant for other entries.
export function inTurn(step) {
  const mine = (queue = queue.then(step));
  mine.catch((error) => {
    $("#trouble").textContent = error.message;
    if (queue === mine) queue = Promise.resolve();
  });
}

export async function post(path, body) {
  const headers = { "Content-Type": "application/json" };
  const reply = await fetch(path, { method: "POST", headers, body: JSON.stringify(body) }).catch(() => {
    throw new Error("Nothing was saved, as autofaq review is no longer running. Start it again.");
  });
  if (!reply.ok) throw new Error(await reply.text());
  $("#trouble").textContent = "";
  return reply.json();
}

export const filters = () => Object.fromEntries(new FormData(filter));

// The filters are kept in the address, for reloads and bookmarks.
export function onFilter(show) {
  for (const [name, value] of new URLSearchParams(location.search)) {
    const select = filter.elements.namedItem(name);
    if (select && [...select.options].some((option) => option.value === value)) select.value = value;
  }
  // After a choice with the mouse, the next key is a shortcut and must not choose again.
  let byKey = false;
  filter.addEventListener("keydown", () => (byKey = true));
  filter.addEventListener("pointerdown", () => (byKey = false));
  filter.addEventListener("change", ({ target }) => {
    if (!byKey) target.blur();
    history.replaceState(null, "", `?${new URLSearchParams(filters())}`);
    inTurn(show);
  });
}

// A key that is meant for the page, and not for a field or for the browser.
export const isShortcut = (event) =>
  !(event.ctrlKey || event.metaKey || event.altKey) &&
  !event.target.matches("textarea, select, input:not([type=radio])");
