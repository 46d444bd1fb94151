"""One rule finds front matter, in every format and under either engine."""

import pytest

from mkdocs_explorable.formats.source_files import front_matter


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("---\ntitle: Waves\n---\nText", ("title: Waves", 3)),
        ("\n \n---\t\na: 1\nb: 2\n...  ", ("a: 1\nb: 2", 6)),
        ("---\n---\nNote: this is prose\n\n---\n", ("", 2)),
        ("---\nnote: |\n  ---\n---", ("note: |\n  ---", 4)),
        ("---\ntitle: never closed", ("", 0)),
        ("Text\n---\na: 1\n---", ("", 0)),
        ("", ("", 0)),
    ],
)
def test_it_lies_between_the_first_two_lines_of_dashes(text, expected):
    assert front_matter(text.split("\n")) == expected
