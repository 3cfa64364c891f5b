"""A whole message that does nothing but ask about the record. Cut into clauses, it may not look like one."""

import re
from typing import Literal

from lyra.language.results import asked_for
from lyra.language.searches import read_search
from lyra.language.tokens import tokenize

_REVIEW = re.compile(r"(review|go over|show|pull up)( me)? (hand #?|#)\d{1,9}( as if\b.*|[.?]*)")
_ONE_QUESTION = re.compile(r"(what(?! an? )|which|how|when did|where|show|list|find|pull up)\b[^,;.!?]*[.?]*")
_FOR_HANDS = re.compile(r"((show|list|find|pull up) (me|my|all)|what (are|were) my|when did i)\b")


def asked_of_the_record(text: str) -> Literal["stats", "leaks", "review", "hands"] | None:
    """Such as "how many hours did I play in 2025", "show me my coolers" or "review hand 99"."""
    words = " ".join(text.lower().split())
    if _REVIEW.fullmatch(words):
        return "review"
    if not _ONE_QUESTION.fullmatch(words):
        return None
    if topic := asked_for(tokenize(text)):
        return topic
    if not _FOR_HANDS.match(words):
        return None
    search = read_search(text)
    narrowed = search.labels or search.tags or search.order != "latest"
    return "hands" if narrowed and not search.words else None
