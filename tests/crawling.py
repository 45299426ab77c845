"""Crawls as the tests read them."""

from autofaq_crawler.article import Article
from autofaq_crawler.crawl import crawl
from autofaq_crawler.visits import Unchanged, Visit


def pages(visits):
    return [visit.page for visit in visits if isinstance(visit, Visit)]


def outcomes(site, visits):
    """Each path, with its title or why it has none."""

    def outcome(page):
        if isinstance(page, Article | Unchanged):
            return getattr(page, "title", "unchanged")
        return f"{page.kind}: {page.reason}".replace(site.url, "")

    return [(page.url.removeprefix(site.url), outcome(page)) for page in pages(visits)]


class Nights:
    """Crawls of one site, with the records kept between them as a build keeps them."""

    def __init__(self, site, start="/"):
        self.site, self.start, self.known, self.end = site, start, {}, None

    def __call__(self, **options):
        self.site.paths.clear()
        self.site.headers.clear()
        *visits, self.end = crawl(self.site.url + self.start, known=self.known.items(), **options)
        urls = [visit.page.url for visit in visits]
        assert len(set(urls)) == len(urls)
        if self.end.complete:
            self.known = {url: self.known[url] for url in urls if url in self.known}
        for visit in visits:
            if visit.record:
                self.known[visit.page.url] = visit.record
            elif not visit.page.failed:
                self.known.pop(visit.page.url, None)
        return dict(outcomes(self.site, visits))
