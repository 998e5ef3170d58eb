import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from univocal.decisions.deciding import distinguish, prefer
from univocal.decisions.registry import parse_registry
from univocal.decisions.writing import _edited
from univocal.repo.encoding import decode

LAYOUTS = [
    "version: 1 # 1",
    "---\npreferred: # 1\ndistinct: [] # 2\nversion: 1\n...\n",
    "{version: 1, # 1\n preferred: [{canonical: a, deprecated: [b, c]}], distinct: }",
    "version: 1\npreferred:\n# 1\n- canonical: a # 2\n  deprecated:\n  - b # 3\n  - 'c'\n# 4\n"
    "distinct:\n- - d # 5\n  - é\n",
    "  version: 1\n  preferred:\n    -   deprecated: [ # 1\n          b, # 2\n          c, # 3\n"
    "        ]\n        canonical: >\n          a\n\n"
    "    - # 4 - x\n      {canonical: d, deprecated: [é]}\n",
    "version: 1\npreferred: [ # 1\n]\ndistinct: [[a, b], # 2\n  [c, d] # 3\n]\n",
]
TERMS = st.sampled_from("abcdé")


@pytest.mark.parametrize("text", LAYOUTS)
@given(st.lists(st.tuples(st.booleans(), TERMS, TERMS), max_size=4))
def test_any_decisions_are_written_and_every_comment_stays(text, steps):
    comments = sorted(re.findall("#.*", text))
    for is_preference, one, other in steps:
        registry = parse_registry(decode(text.encode()))
        wanted = registry.decisions
        with suppress(ValueError):
            wanted = (
                prefer(wanted, one, [other]) if is_preference else distinguish(wanted, one, other)
            )
        text = _edited(text, registry, wanted)
        assert parse_registry(decode(text.encode())).decisions == wanted
        assert sorted(re.findall("#.*", text)) == comments
