"""What might have happened is set aside: plans, regrets, guesses, habits, questions and other hands."""

from collections.abc import Iterator
from itertools import pairwise

from lyra.language.hands.words.terms import EDGE, Term

_SUBJECT = "subject person"
_REACH = 4  # terms
_RUN_ON = 20  # a sentence of more terms, with no comma, was dictated
_OPENS_A_QUESTION = "'is|are|should|would|could|can|will|who"


def happened(terms: list[Term]) -> list[Term]:
    """The terms that tell what happened in this hand."""
    kept: list[Term] = []
    sentences = list(_sentences(terms))
    last_cards = max(
        (at for at, sentence in enumerate(sentences) if any(map(_is_cards, sentence))), default=0
    )
    dealt = played = False
    for at, sentence in enumerate(sentences):
        if not dealt and _has(sentence, "suppose") and not _tells_a_move(_before(sentence, "suppose")):
            return kept
        if played and _has(sentence, "next") and any(map(_is_cards, sentence)):
            return kept + _without_asides(_before(sentence, "next"))
        if len(sentence) > _RUN_ON and not _has(sentence, "comma"):
            sentence = _without_dictated_digressions(sentence)
        elif dealt or (at < last_cards and not _deals_the_hero(sentence)):
            sentence = _without_digression(sentence) if _has(sentence, "earlier") else sentence
        if not dealt and _is_an_earlier_result(sentence, sentences[at + 1 : at + 4]):
            continue
        if not dealt and at < last_cards and _is_a_portrait(sentence):
            sentence = [
                term
                for before, term in pairwise([EDGE, *sentence])
                if not (
                    term.is_("verb result show street sure")
                    or (term.kind == "position" and before.word == "my")
                )
            ]
        told = _without_asides(_without_remarks(_without_question(sentence)))
        dealt = dealt or any(map(_is_cards, told))
        played = played or (dealt and _has(told, "verb"))
        kept += told
    return kept


def _sentences(terms: list[Term]) -> Iterator[list[Term]]:
    start = 0
    for at, term in enumerate(terms):
        if term.kind == "stop":
            yield terms[start : at + 1]
            start = at + 1
    yield [*terms[start:], EDGE]


def _at(sentence: list[Term], at: int) -> Term:
    return sentence[at] if at < len(sentence) else EDGE


def _has(terms: list[Term], pattern: str) -> bool:
    return any(term.is_(pattern) for term in terms)


def _before(sentence: list[Term], pattern: str) -> list[Term]:
    return sentence[: next(at for at, term in enumerate(sentence) if term.is_(pattern))]


def _is_cards(term: Term) -> bool:
    return term.cards is not None and len(term.cards.cards) > 1 and not term.is_("sum")


def _tells_a_move(terms: list[Term]) -> bool:
    return any(who.is_("someone") and verb.kind == "verb" for who, verb in pairwise(terms))


def _deals_the_hero(sentence: list[Term]) -> bool:
    return bool(_dealt_to_the_hero(sentence))


def _is_an_earlier_result(sentence: list[Term], following: list[list[Term]]) -> bool:
    """Whether "I lost a pot with AK" is followed by a deal of other cards, and then by their story."""
    if not _has(sentence, "result:won|lost|beats") or _has(sentence, "verb"):
        return False
    dealt = next(filter(None, map(_dealt_to_the_hero, following)), [])
    named = [sorted(term.cards.ranks) for term in sentence if term.cards and term.is_("holding")]
    is_played = any(_has(each, "verb") for each in following)
    return bool(named) and len(dealt) == 2 and dealt not in named and is_played


def _dealt_to_the_hero(sentence: list[Term]) -> list[str]:
    """The ranks of the first cards in a sentence that are nobody else's."""
    subject = EDGE
    for before, term in pairwise([EDGE, *sentence]):
        if term.is_(_SUBJECT) or (
            term.kind == "verb" and before.kind == "position" and term.is_("third_person")
        ):
            subject = term
        is_dealt = _is_cards(term) or (term.is_("holding") and before.is_("hold get link:with"))
        if term.cards and is_dealt and (subject is EDGE or subject.is_("teller")):
            return sorted(term.cards.ranks)
    return []


def _is_a_portrait(sentence: list[Term]) -> bool:
    """Whether a sentence before the deal says how someone has been playing."""
    is_habit = any(term.kind == "habit" or term.last == "been" for term in sentence)
    return is_habit and not _deals_the_hero(sentence) and not _has(sentence, "but")


def _without_digression(sentence: list[Term]) -> list[Term]:
    """Drop the part of a sentence that is about another hand."""
    start = end = len(_before(sentence, "earlier"))
    first_move = next((at for at in range(start) if _tells_a_move(sentence[at : at + 2])), start)
    while start:
        start -= 1
        if sentence[start].is_("but '( subject:who") or (
            sentence[start].kind == "comma" and start > first_move
        ):
            break
    while not (sentence[end].is_("stop but ')|:") or _deals(sentence, end)):
        is_closed = start > 0 and sentence[end].kind == "comma"
        if is_closed or (sentence[end].is_("teller") and _deals_the_hero(sentence[end : end + 4])):
            break
        end += 1
    return sentence[:start] + sentence[end:]


def _without_dictated_digressions(sentence: list[Term]) -> list[Term]:
    """With no commas to go by, a digression is one villain's clause: "earlier he showed 75s"."""
    starts = [at for at, term in enumerate(sentence) if at == 0 or term.is_("subject person street")]
    clauses = [sentence[start:end] for start, end in pairwise([*starts, len(sentence)])]
    kept: list[Term] = []
    is_led = False
    for clause in clauses:
        is_past = is_led or _has(clause, "earlier")
        is_led = clause[-1].kind == "earlier" and not _has(clause, "verb show cards")
        is_anothers = clause[0].is_("subject person") and not clause[0].is_("teller")
        kept += clause[:1] if is_past and is_anothers else clause
    return kept


def _without_question(sentence: list[Term]) -> list[Term]:
    """A question is its sentence's last clause, or the whole of a sentence that opens like one."""
    first, is_asked = sentence[0], sentence[-1].word == "?"
    if first.is_(_OPENS_A_QUESTION) and first.kind != "person" and (is_asked or sentence[1].is_(_SUBJECT)):
        return sentence[-1:]
    if not is_asked:
        return sentence
    if first.kind == "ask":
        return sentence[-1:]
    start = max((at for at, term in enumerate(sentence) if term.kind == "comma"), default=-1) + 1
    is_told = _tells_a_move(sentence[start:]) or _has(sentence[start:], "ask modal street")
    return sentence if is_told else [*sentence[:start], sentence[-1]]


def _without_remarks(sentence: list[Term]) -> list[Term]:
    """Drop verbs that only remind: "two callers (both had limped)", "the guy who went all in has AQ"."""
    kept: list[Term] = []
    is_remark = in_brackets = False
    for at, term in enumerate(sentence):
        before = sentence[at - 1] if at else EDGE
        if term.is_("subject:who"):
            is_turned_to = at > 1 and sentence[at - 2].is_("link:to|by|vs")
            is_remark = before.is_("person position") and not (is_turned_to and before.kind == "position")
        in_brackets = term.word == "(" or (in_brackets and term.word != ")")
        is_reminder = (
            term.kind == "verb" and term.is_("past") and not _has(sentence[at + 1 : at + 3], "figure")
        )
        if not (is_reminder and (is_remark or in_brackets)):
            kept.append(term)
        is_remark = is_remark and not term.is_("verb break")
    return kept


def _without_asides(sentence: list[Term]) -> list[Term]:
    kept: list[Term] = []
    at, subject = 0, EDGE
    while at < len(sentence):
        term = sentence[at]
        subject = term if term.is_(_SUBJECT) else subject
        if (end := _end_of_aside(sentence, at, subject)) is not None:
            denied = sentence[at + 1 : end] if term.kind == "not" else []
            if [each.kind for each in denied] == ["value"] and (told := _last_value(kept)):
                told.instead_of = denied[0]
            if term.last == "time" or (term.word == "if" and kept and kept[-1].kind == "result"):
                _drop_habit(kept)  # "bet bigger next time", "I only win if he is bluffing"
            kept += _told_in_passing(sentence, at, end, subject)
        elif term.kind == "habit":
            _drop_habit(kept)
        elif term.kind != "belief":
            kept.append(term)
        at = at + 1 if end is None else end
    return kept


def _last_value(kept: list[Term]) -> Term | None:
    return next((term for term in reversed(kept[-2:]) if term.kind == "value"), None)


def _end_of_aside(sentence: list[Term], at: int, subject: Term) -> int | None:
    """Where the aside that starts here ends, if one does."""
    term, following = sentence[at], _at(sentence, at + 1)
    if term.kind == "if" and at == 0 and len(sentence) <= _RUN_ON and following.is_("teller"):
        return len(_before(sentence, "stop but"))
    if term.is_("if suppose"):
        return _end_of_scope(sentence, at, subjects=2, past_commas=True)
    if term.kind == "ask":
        return _end_of_scope(sentence, at, subjects=int(term.last not in ("i", "you", "we")))
    if term.kind == "not" and following.is_("position value link:in|from"):
        return at + (3 if following.kind == "link" else 2)
    if term.is_("modal not wish"):
        return _end_of_scope(
            sentence, at, subjects=int(term.kind == "wish" or following.is_("subject belief"))
        )
    if term.kind == "belief" and _is_a_guess(sentence[at + 1 : at + 6], subject):
        return _end_of_scope(sentence, at, subjects=int(following.is_(_SUBJECT)))
    return None


def _end_of_scope(sentence: list[Term], at: int, subjects: int, *, past_commas: bool = False) -> int:
    """An aside holds so many subjects of its own. It ends at the next, or where the story plainly goes on."""
    has_subject = subjects > 0
    # "Should have bet and folded" is all regret, while "could not check and bet" goes back to the story.
    resuming = "third_person" if _at(sentence, at + 1).word == "have" else "third_person past"
    for end in range(at + 1, len(sentence)):
        before, term, following = sentence[end - 1], sentence[end], _at(sentence, end + 1)
        is_subject = term.is_(_SUBJECT) or (term.kind == "position" and following.kind == "verb")
        subjects -= (
            is_subject and not (before.kind == "link" and not before.is_("link:which")) and term.word != "who"
        )
        subjects += term.is_("wish belief if") and following.is_(_SUBJECT)
        has_subject = has_subject or is_subject
        if end == at + _REACH and not any(
            each.is_("someone predicate") for each in sentence[at + 1 : end + 1]
        ):
            return end  # it was about nothing that a hand holds
        if subjects < 0 or term.is_("stop but ')") or _deals(sentence, end):
            return end
        pauses = term.is_("comma ':") and not (before.cards and following.cards)
        resumes = term.kind == "and" and following.is_("verb result get hold") and following.is_(resuming)
        is_finite = term.is_("verb show") and term.is_("third_person") and not has_subject and end > at + 1
        if not past_commas and (pauses or resumes or is_finite):
            return end
    return len(sentence)


def _deals(sentence: list[Term], at: int) -> bool:
    """Whether a street and its cards start here, which ends any aside in a text without full stops."""
    if not sentence[at].is_("street board"):
        return False
    following = [term for term in sentence[at + 1 : at + 4] if not term.is_("be other bracket")]
    return bool(following) and following[0].is_("cards") and not following[0].amount


def _is_a_guess(terms: list[Term], subject: Term) -> bool:
    """After "I think", "he has a king" is a guess, but "I was on the button" is half remembered."""
    for term in terms:
        if term.is_("someone owner"):
            subject = term
        elif term.kind == "result":
            return not term.is_("past")
        elif term.is_("hold made hit get"):
            return subject is not EDGE and not subject.is_("teller")
        elif not term.is_("be other link"):
            return False
    return False


def _told_in_passing(sentence: list[Term], start: int, end: int, subject: Term) -> list[Term]:
    """What an aside tells all the same: "not a queen but an eight", "I would usually fold K9s, but"."""
    aside = sentence[start:end]
    if aside[0].kind == "not" and aside[-1].is_("value position") and len(aside) < 4:
        rest = [term for term in sentence[end : end + 4] if not term.is_("comma be but link:which|in")]
        return [Term("correct")] if rest and rest[0].is_("value position") else []
    if named := [term for term, after in pairwise(aside) if term.is_("holding") and after.word == "hand"]:
        return named[:1]  # "the jacks hand"
    held = [term for term in aside if term.is_("holding") and term.is_("sure")]
    is_conceded = (
        subject.is_("teller") and _has(sentence[end : end + 2], "'but") and _has(aside, "verb 'play")
    )
    is_regretted = (
        aside[0].is_("'try|trying|should") and subject.is_("teller stop") and _has(aside, "verb 'bluff")
    )
    is_own = is_conceded or (is_regretted and not _has(aside, "link:vs|to subject person owner:he"))
    seat = next(([link, term] for link, term in pairwise(aside) if _is_a_seat(link, term)), [])
    return [Term("hold"), held[0], *seat] if is_own and len(held) == 1 else []


def _is_a_seat(link: Term, term: Term) -> bool:
    return link.is_("link:in|from") and term.kind == "position"


def _drop_habit(kept: list[Term]) -> None:
    """There is no call in "he calls too much"."""
    for back in range(1, min(len(kept), 3) + 1):
        if kept[-back].is_("verb result"):
            del kept[-back:]
            return
        if not kept[-back].is_("link other street"):
            return
