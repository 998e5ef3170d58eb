"""The quick test that spares a hook from rendering a page twice."""

import pytest

from univocal.markdown.parse import parse_file

PAGE = '# Port\n\nShips wait.\n\nTides\n-----\n\n<a id="berth"></a>\n\n## Fees\n'


@pytest.mark.parametrize(
    ("old", "new", "may_lack"),
    [
        ("Ships wait.", "Ships wait here.\n\nSome do not.", False),
        ("## Fees", "## Dues", True),
        ("Tides", "Currents", True),
        ('"berth"', '"quay"', True),
        ("Ships wait.", "```", True),
        ("Ships wait.", "<!--", True),
    ],
)
def test_only_an_edit_of_plain_text_is_known_to_keep_the_anchors(old, new, may_lack):
    before, now = (parse_file("a.md", text.encode()) for text in (PAGE, PAGE.replace(old, new)))
    assert now.may_lack_anchors_of(before) is may_lack
