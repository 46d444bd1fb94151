"""How a work is cited, by author and year, and how it stands in a list of references.

pybtex's styles are not used, since they fail on a missing field and print `note`.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING
from unicodedata import normalize
from urllib.parse import quote, unquote

if TYPE_CHECKING:
    from mkdocs_explorable.formats.bibtex import Entry, Name


_MOST_LISTED = 10
_THESES = {"phdthesis": "work_phd_thesis", "mastersthesis": "work_masters_thesis"}
_THESES |= {"phd": _THESES["phdthesis"], "mathesis": _THESES["mastersthesis"]}


def _sentence(html: str) -> str:
    return html + "." * bool(html and not re.search(r"[.?!。](</\w+>)?$", html))


def _cite(text: str) -> str:
    return text and f"<cite>{escape(text)}</cite>"


@dataclass(eq=False)
class Work:
    """`letter` tells it from others of the same authors and year. `t` gives the interface's words."""

    entry: Entry
    t: Callable[..., str]
    letter: str = ""

    @property
    def anchor(self) -> str:
        return "ref-" + re.sub(r"[^\w:.-]", "_", self.entry.key)

    @cached_property
    def _people(self) -> list[Name]:
        return self.entry.names("author") or self.entry.names("editor")

    @cached_property
    def _title(self) -> str:
        return ": ".join(filter(None, map(self.entry.text, ("title", "subtitle"))))

    @cached_property
    def _book(self) -> str:
        """That of which it is a part."""
        return "" if (book := self.entry.text("booktitle")) == self.entry.text("title") else book

    def _joined(self, names: Sequence[str], most: int) -> str:
        if self._people[-1].is_others or len(names) > most:
            shown = names[: min(most, len(names) - 1)] if most > 2 else names[:1]
            return self.t("work_et_al", names=", ".join(shown))
        *others, last = names
        return self.t("work_and", names=", ".join(others), last=last) if others else last

    @cached_property
    def authors(self) -> str:
        """As a citation gives them. A work that has none goes by its title."""
        if self._people:
            return self._joined([name.family for name in self._people], 2)
        return self.entry.text("institution") or self._title or self.entry.key

    @cached_property
    def _year(self) -> str:
        given = self.entry.text("year")
        return found[0] if (found := re.search(r"\b\d{4}(?!\d)", given)) else given

    @property
    def year(self) -> str:
        return (self._year or self.t("work_no_date") + "-" * bool(self.letter)) + self.letter

    @cached_property
    def order(self) -> tuple[str, ...]:
        names = " ".join(f"{name.family}!" for name in self._people) or self.authors
        texts = (names, self._year, self._title, self.entry.key)
        return tuple(re.sub(r"[^\w !]", "", normalize("NFKD", text)).casefold() for text in texts)

    def _listed_authors(self) -> str:
        if not self._people:
            return self.authors
        first, *others = self._people
        names = [", ".join(filter(None, first))]
        names += [" ".join(filter(None, (name.given, name.family, name.suffix))) for name in others]
        joined = self._joined(names, _MOST_LISTED)
        return joined if "author" in self.entry.fields else self.t("work_edited", names=joined)

    def _source(self) -> Iterator[str]:
        entry, text = self.entry, self.entry.text
        pages = re.sub(r" *[-–—]+ *", "–", text("pages"))
        if journal := text("journal"):
            issue = f"({text('number')})" if text("number") else ""
            place = ": ".join(filter(None, (text("volume") + issue, pages)))
            yield f"{_cite(journal)} {escape(place)}".strip()
            return
        if book := self._book:
            yield escape(self.t("work_in", book="\0")).replace("\0", _cite(book)) + escape(
                pages and f", {pages}"
            )
        if edition := text("edition"):
            key = "work_edition" if edition.isdigit() else "work_nth_edition"
            yield escape(edition if " " in edition else self.t(key, edition=edition))
        kind = _THESES.get(text("type") or entry.type)
        about = [self.t(kind)] if kind else [text("type"), text("number")] * ("report" in entry.type)
        maker = text("publisher") or text("institution")
        yield escape(", ".join(filter(None, (" ".join(about).strip(), maker * (maker != self.authors)))))
        if entry.verbatim("howpublished") != self._address:
            yield escape(text("howpublished"))

    @cached_property
    def _address(self) -> str:
        given = self.entry.verbatim
        if doi := re.search(r"10\.\d+/.+", given("doi")):
            return "https://doi.org/" + quote(unquote(doi[0]), safe="/():;")
        is_arxiv = given("archiveprefix").lower() == "arxiv" and given("eprint")
        places = (
            given("url"),
            given("howpublished"),
            f"https://arxiv.org/abs/{given('eprint')}" * bool(is_arxiv),
        )
        return next((place for place in places if re.match("https?://", place, re.IGNORECASE)), "")

    @cached_property
    def html(self) -> str:
        is_part = "journal" in self.entry.fields or self._book
        title = "" if self._title == self.authors else escape(self._title) if is_part else _cite(self._title)
        parts = [escape(self._listed_authors()), escape(self.year), title, *self._source()]
        link = self._address and f' <a href="{escape(self._address)}">{escape(self._address)}</a>'
        return " ".join(filter(None, map(_sentence, parts))) + link
