// The search box, the links that copy themselves, and the list of questions. Pages read without.
(() => {
  const PAGE = 8, BEFORE_MATCH = 60;
  const WORD = /([\p{L}\p{N}\p{M}]+)/u;

  // `html` is AutoFAQ's own, escaped when the index was written.
  function marked(tag, html, matches) {
    const element = document.createElement(tag);
    element.innerHTML = html;
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts.filter((text) => !text.parentElement.closest("math"))) {
      text.replaceWith(...text.data.split(WORD).map((part) =>
        matches(part) ? Object.assign(document.createElement("mark"), { textContent: part }) : part));
    }
    return element;
  }

  // The sentence with the most of the query, from a little before its first match.
  function excerpt(lines, matches) {
    const worth = (line) => new Set([...line.querySelectorAll("mark")].map((m) => m.textContent.toLowerCase())).size;
    const [line] = lines.map((html) => marked("p", html, matches)).sort((a, b) => worth(b) - worth(a));
    const nodes = [...(line?.childNodes ?? [])];
    let start = nodes.findIndex((node) => node.matches?.("mark, :has(mark)"));
    if (nodes.slice(0, Math.max(start, 0)).map((node) => node.textContent).join("").length > 2 * BEFORE_MATCH) {
      for (let kept = 0; kept < BEFORE_MATCH; ) kept += nodes[--start].textContent.length;
      line.replaceChildren("… ", ...nodes.slice(start));
    }
    return line ?? "";
  }

  function item({ url, title, question, lines }, matches) {
    const link = Object.assign(document.createElement("a"), { href: url });
    link.append(marked("strong", question, matches), excerpt(lines, matches), marked("small", title, () => false));
    const row = document.createElement("li");
    row.append(link);
    return row;
  }

  function summary({ total, partial }) {
    if (!total) return "No answers found. Try other or fewer words.";
    const count = `${total.toLocaleString("en")} answer${total > 1 ? "s" : ""}`;
    return partial ? `No answer has all of these words. ${count} with some:` : count;
  }

  function searchBox(form) {
    const [input, panel, status, list, more] =
      ["input", ".found", "[role=status]", "ol", "button"].map((name) => form.querySelector(name));
    let latest = 0, count = PAGE, shown;
    const links = () => [...list.querySelectorAll("a")];
    const close = () => { latest++; panel.hidden = true; };

    async function show(wanted) {
      if (!input.value.trim()) return close();
      const turn = ++latest;
      const found = await autofaqSearch(input.value, (count = wanted)).catch(() => null);
      if (turn !== latest) return;
      panel.hidden = false;
      status.textContent = found ? summary(found) : "The search could not be loaded. Please try again.";
      list.replaceChildren(...(found?.results ?? []).map((result) => item(result, found.matches)));
      more.hidden = !found || found.total <= count;
      if (count === PAGE) panel.scrollTop = 0;
    }

    input.addEventListener("input", () => { shown = show(PAGE); });
    input.addEventListener("click", () => { if (panel.hidden) shown = show(PAGE); });
    more.addEventListener("click", async () => {
      await show(count + PAGE);
      links()[count - PAGE]?.focus();
    });
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      await (panel.hidden ? show(PAGE) : shown);
      if (!panel.hidden) links()[0]?.click();
    });
    form.addEventListener("keydown", (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (panel.hidden || !(step || event.key === "Escape")) return;
      event.preventDefault();
      const stops = [input, ...links(), more];
      (step ? stops[stops.indexOf(document.activeElement) + step] : input)?.focus();
      if (!step) close();
    });
    list.addEventListener("click", (event) => { if (!event.ctrlKey && !event.metaKey) close(); });
    for (const name of ["pointerdown", "focusin"]) {
      document.addEventListener(name, (event) => { if (!form.contains(event.target)) close(); });
    }
    document.addEventListener("keydown", (event) => {
      if (event.key !== "/" || event.ctrlKey || event.metaKey) return;
      if (event.target.closest("input, textarea, select, [contenteditable]")) return;
      event.preventDefault();
      input.focus();
      input.select();
    });
  }

  function copying(link) {
    link.textContent = "Copy link";
    link.addEventListener("click", (event) => {
      event.preventDefault();
      navigator.clipboard.writeText(link.href).then(() => {
        link.textContent = "Copied";
        setTimeout(() => { link.textContent = "Copy link"; }, 2000);
      }, () => { location.hash = link.hash; });
    });
  }

  // Folded where it stands above the answers; beside them, it marks the one that is being read.
  function contents(details) {
    const narrow = matchMedia("(max-width: 56rem)");
    (narrow.onchange = () => { details.open = !narrow.matches; })();
    const reading = new IntersectionObserver((changes) => {
      const id = changes.find((change) => change.isIntersecting)?.target.id;
      for (const link of id ? details.querySelectorAll("a") : []) {
        link.ariaCurrent = link.hash === `#${id}` ? "location" : null;
      }
    }, { rootMargin: "-8% 0px -91%" });
    document.querySelectorAll(".entry").forEach((entry) => reading.observe(entry));
  }

  // A paragraph scrolls if a formula in it is too wide, and then the keyboard must reach it.
  const widths = new ResizeObserver((changes) => {
    for (const { target } of changes) if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
  });

  document.querySelectorAll(".answer > :has(math)").forEach((block) => widths.observe(block));
  document.querySelectorAll(".search").forEach(searchBox);
  document.querySelectorAll(".contents details").forEach(contents);
  if (navigator.clipboard) document.querySelectorAll(".permalink").forEach(copying);
})();
