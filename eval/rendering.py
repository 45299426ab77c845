"""Time the rendering of a large site, search index included, and then searches in Chromium.

No model runs. Each HTML page beneath the folder is an article, whose paragraphs stand in for
answers, so that the words and formulas are those of a real site.
"""

import argparse
import re
import resource
import shutil
import statistics
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import lxml.html
from playwright.sync_api import sync_playwright

from autofaq.faq import Entry, Faq, Piece
from autofaq.publishing import Publishing
from autofaq.render.site import render_site
from autofaq_crawler.article import Block
from autofaq_crawler.markup import clean, math

QUERIES = ["th", "the", "what is free will", "kant categorical imperative", "con", "theory of mea"]
# From a keystroke until its results are on the page.
TIME_A_SEARCH = """query => new Promise(done => {
  const began = performance.now(), input = document.querySelector("#search");
  new MutationObserver(() => done(performance.now() - began))
    .observe(document.querySelector(".found ol"), { childList: true });
  input.value = query;
  input.dispatchEvent(new Event("input"));
})"""


def stand_in(page: Path, folder: Path, entries: int) -> Faq:
    tree = lxml.html.fromstring(page.read_bytes())
    texts = (" ".join(clean(p.text_content()).split()) for p in tree.iter("p"))
    made = []
    for n, text in enumerate(islice(cycle(t for t in texts if len(t) > 300), entries)):
        parts = re.split(r"(?<=[a-z]\.) (?=[A-Z])", text)[:3]
        parts = [re.sub(r"\\\((.*?)\\\)", lambda tex: math(tex[1]), part) for part in parts]
        answer = tuple(Piece(Block("paragraph", s), i > 0, i == 0) for i, s in enumerate(parts))
        question = f"What about {' '.join(re.findall(r'[A-Za-z]{2,}', text)[:9])}?"
        made.append(Entry(f"{n:016x}", question, answer, "Section", "s", 1 - n / entries, n))
    title = tree.findtext(".//h1") or page.stem
    return Faq(f"https://example.org/{page.relative_to(folder).as_posix()}", title, tuple(made))


def render(faqs: list[Faq], out: Path) -> None:
    before = {p.relative_to(out).as_posix(): p.read_bytes() for p in out.rglob("*.*")}
    began, cpu = time.perf_counter(), time.process_time()
    for path, data in render_site(faqs, Publishing(site_url="https://example.org/"), set(before)):
        if before.get(path) != data:
            (out / path).parent.mkdir(exist_ok=True)
            (out / path).write_bytes(data)
    seconds, cpu = time.perf_counter() - began, time.process_time() - cpu
    sizes = [path.stat().st_size for path in out.rglob("*.*")]
    print(f"{'Again' if before else 'First'}: {seconds:.1f} s, {cpu:.1f} CPU s, ", end="")
    print(f"{len(sizes)} files, {sum(sizes) / 1e6:.0f} MB")


def search(out: Path) -> None:
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        fetched: list[Path] = []
        tab.on("request", lambda request: fetched.append(out / request.url.split(out.name)[1][1:]))
        for query in QUERIES:
            times = []
            for _ in range(3):
                tab.goto((out / "index.html").as_uri())
                fetched.clear()
                times.append(tab.evaluate(TIME_A_SEARCH, query))
            size = sum(path.stat().st_size for path in fetched) / 1e3
            print(f"{query!r}: {statistics.median(times):.0f} ms from a fresh page, {size:.0f} kB")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m eval.rendering", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--articles", type=int, default=1761)
    parser.add_argument("--entries", type=int, default=25)
    args = parser.parse_args()
    pages = sorted(args.folder.rglob("*.html"), key=lambda page: (page.name != "index.html", page))
    made = (stand_in(page, args.folder, args.entries) for page in pages)
    faqs = list(islice((faq for faq in made if faq.entries), args.articles))
    print(f"{len(faqs)} articles, {sum(len(faq.entries) for faq in faqs)} entries")
    with tempfile.TemporaryDirectory() as out:
        render(faqs, Path(out))
        print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**10:.0f} MiB")
        render(faqs, Path(out))
        search(Path(out))


if __name__ == "__main__":
    main()
