"""How a build tells its caller what it is doing."""

from autofaq.report import Page, Report


class Progress:
    """Silent. Override the events that you want."""

    def loading(self) -> None:
        """The models are about to load, and on first use to download."""

    def writing(self, title: str) -> None:
        """Work starts on an article's questions."""

    def finished(self, page: Page) -> None:
        """A page has been built, found unchanged or skipped, or has failed."""

    def published(self, report: Report) -> None:
        """The output folder is up to date. A strict build may still raise."""
