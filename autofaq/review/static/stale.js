import { inTurn, post } from "./page.js";

document.addEventListener("click", ({ target }) => {
  if (!target.matches(".stale button")) return;
  inTurn(async () => {
    const { dataset } = target;
    if (dataset.token) {
      await post("/undo", { token: dataset.token });
      delete dataset.token;
    } else {
      dataset.token = (await post("/discard", { ...dataset })).token;
    }
    target.textContent = dataset.token ? "Undo" : "Discard";
  });
});
