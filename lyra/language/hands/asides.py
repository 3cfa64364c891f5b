"""What might have happened is set aside: plans, regrets, guesses, questions and other hands."""

from collections.abc import Iterator
from itertools import pairwise

from lyra.language.hands.terms import EDGE, Term

_SUBJECTS = ("subject", "person")
_OPENS_A_QUESTION = ("is", "are", "do", "does", "did", "should", "would", "could", "can", "will", "who")


def happened(terms: list[Term]) -> list[Term]:
    """The terms that tell what happened in this hand."""
    kept: list[Term] = []
    sentences = list(_sentences(terms))
    with_cards = [index for index, sentence in enumerate(sentences) if any(map(_is_cards, sentence))]
    dealt = played = False
    for index, sentence in enumerate(sentences):
        kinds = {term.kind for term in sentence}
        if "suppose" in kinds and not (dealt or played) and not _tells_a_move(_before(sentence, "suppose")):
            return kept
        if "next" in kinds and dealt and played:
            return kept + _without_asides(_before(sentence, "next"))
        is_alone = with_cards[-1:] in ([], [index]) and not dealt
        if "earlier" in kinds and not is_alone and (dealt or not _deals_the_hero(sentence)):
            sentence = _without_digression(sentence)
        told = _without_asides(_without_question(sentence))
        dealt = dealt or any(map(_is_cards, told))
        played = played or (dealt and any(term("verb") for term in told))
        kept += told
    return kept


def _sentences(terms: list[Term]) -> Iterator[list[Term]]:
    start = 0
    for at, term in enumerate(terms):
        if term("stop"):
            yield terms[start : at + 1]
            start = at + 1
    yield [*terms[start:], EDGE]


def _before(sentence: list[Term], kind: str) -> list[Term]:
    return sentence[: next(at for at, term in enumerate(sentence) if term.kind == kind)]


def _is_cards(term: Term) -> bool:
    return term.cards is not None and len(term.cards.cards) > 1 and (term.cards.sure or not term.amount)


def _tells_a_move(terms: list[Term]) -> bool:
    return any(who.kind in (*_SUBJECTS, "position") and verb("verb") for who, verb in pairwise(terms))


def _deals_the_hero(sentence: list[Term]) -> bool:
    subject = EDGE
    for term in sentence:
        if term.kind in _SUBJECTS:
            subject = term
        elif term.cards and len(term.cards.cards) > 1:
            return subject is EDGE or subject("subject", "hero", "we")
    return False


def _without_digression(sentence: list[Term]) -> list[Term]:
    """Drop the part of a sentence that is about another hand."""
    start = end = len(_before(sentence, "earlier"))
    opens = False
    while start and not opens:
        start -= 1
        opens = sentence[start].kind in ("but", "bracket") or sentence[start]("subject", "who")
        opens = opens or (sentence[start]("comma") and _tells_a_move(sentence[:start]))
    while not (sentence[end].kind in ("stop", "but") or sentence[end].word == ")" or _deals(sentence, end)):
        is_aside = start > 0 and sentence[end]("comma")
        if is_aside or (sentence[end]("subject", "hero") and _deals_the_hero(sentence[end : end + 4])):
            break
        end += 1
    return sentence[:start] + sentence[end:]


def _without_question(sentence: list[Term]) -> list[Term]:
    """A question is its sentence's last clause, or the whole of a sentence that opens like one."""
    first = sentence[0]
    if first.word in _OPENS_A_QUESTION and not first("person") and len(sentence) > 2:
        if sentence[-1].word == "?" or sentence[1].kind in ("subject", "person"):
            return sentence[-1:]
    if sentence[-1].word != "?":
        return sentence
    if first("ask"):
        return sentence[-1:]
    start = max((at for at, term in enumerate(sentence) if term("comma")), default=-1) + 1
    clause = sentence[start:]
    is_told = _tells_a_move(clause) or any(term.kind in ("ask", "modal", "street") for term in clause)
    return sentence if is_told else [*sentence[:start], sentence[-1]]


def _without_asides(sentence: list[Term]) -> list[Term]:
    kept: list[Term] = []
    at, subject = 0, EDGE
    while at < len(sentence):
        term = sentence[at]
        subject = term if term.kind in _SUBJECTS else subject
        if term.kind in ("if", "suppose"):
            at = _end_of_aside(sentence, at, subjects=2, clauses=True)
        elif term("ask"):
            at = _end_of_aside(sentence, at, subjects=int(term.last not in ("i", "you", "we")))
        elif term("not") and _next(sentence, at).kind in ("position", "value", "link"):
            at += 3 if _next(sentence, at)("link") else 2
            if _replacement_follows(sentence[at : at + 4]):
                kept.append(Term("correct"))
        elif term.kind in ("modal", "not", "wish"):
            inverted = _next(sentence, at)("subject") or _next(sentence, at)("belief")
            start, at = at, _end_of_aside(sentence, at, subjects=int(term("wish") or inverted))
            if subject("subject", "hero"):
                kept += _conceded(sentence, start, at)
        elif term("belief") and _is_a_guess(sentence, at, subject):
            at = _end_of_aside(sentence, at, subjects=int(_next(sentence, at).kind in _SUBJECTS))
        elif term("habit"):
            _drop_habit(kept)
            at += 1
        else:
            kept += [] if term("belief") else [term]
            at += 1
    return kept


def _replacement_follows(terms: list[Term]) -> bool:
    """ "Not a queen, it was an eight"."""
    rest = [term for term in terms if term.kind not in ("comma", "be", "but") and not term("link", "which", "in")]
    return bool(rest) and rest[0].kind in ("value", "position")


def _drop_habit(kept: list[Term]) -> None:
    """ "He calls too much" is no call."""
    for back in range(1, min(len(kept), 3) + 1):
        if kept[-back]("verb") or kept[-back]("result"):
            del kept[-back:]
        if len(kept) < back or kept[-back].kind not in ("link", "other", "street"):
            return


def _conceded(sentence: list[Term], start: int, end: int) -> list[Term]:
    """ "I would usually fold K9s, but" does tell the cards."""
    held = [term for term in sentence[start:end] if term.cards and term.cards.sure and len(term.cards.cards) == 2]
    goes_on = any(term.word == "but" for term in sentence[end : end + 2])
    has_a_move = any(term("verb") or term.word == "play" for term in sentence[start:end])
    return [Term("hold"), held[0]] if goes_on and has_a_move and len(held) == 1 else []


def _next(sentence: list[Term], at: int) -> Term:
    return sentence[at + 1] if at + 1 < len(sentence) else EDGE


def _is_a_guess(sentence: list[Term], at: int, subject: Term) -> bool:
    """ "I think he has a king" is a guess, and "I think I was on the button" a fact half remembered."""
    for term in sentence[at + 1 : at + 6]:
        if term.kind in (*_SUBJECTS, "position", "owner"):
            subject = term
        elif term("result"):
            return not term.is_past and term.word not in ("won", "lost")
        elif term.kind in ("hold", "made", "hit", "get"):
            return subject is not EDGE and subject.value not in ("hero", "we")
        elif term.kind not in ("be", "other", "link"):
            return False
    return False


def _deals(sentence: list[Term], at: int) -> bool:
    """Whether a street and its cards start here, which ends any aside in a text without full stops."""
    following = [term for term in sentence[at + 1 : at + 4] if term.kind not in ("be", "other", "bracket")]
    return sentence[at].kind in ("street", "board") and any(term.cards and not term.amount for term in following[:1])


def _end_of_aside(sentence: list[Term], at: int, subjects: int, *, clauses: bool = False) -> int:
    """Where an aside ends that may hold so many subjects, and may run on past commas."""
    opened = subjects > 0
    is_perfect = _next(sentence, at).word == "have"  # "should have bet and folded"
    for end in range(at + 1, len(sentence)):
        term, following = sentence[end], _next(sentence, end)
        acts = term("position") and following("verb") and not sentence[end - 1]("link", "in", "from")
        is_new = term.kind in _SUBJECTS and not (sentence[end - 1]("link", "vs", "to", "with") or term.word == "who")
        subjects += (term.kind in ("wish", "belief", "if") and following.kind in _SUBJECTS) - (is_new or acts)
        opened = opened or is_new or term.word == "who"
        if subjects < 0 or term.kind in ("stop", "but") or term.word == ")" or _deals(sentence, end):
            return end
        is_list = following.cards is not None and sentence[end - 1].cards is not None
        resumes = term("and") and following.kind in ("verb", "result") and (following.is_past and not is_perfect or following.is_third_person)
        is_finite = term.kind in ("verb", "show") and term.is_third_person and not opened and end > at + 1
        if not clauses and ((term("comma") and not is_list) or resumes or is_finite):
            return end
    return len(sentence)
