"""Within a sentence, what might have happened is set aside: plans, regrets, guesses and habits."""

from itertools import pairwise

from lyra.language.hands.words.terms import EDGE, Term

SUBJECT = "subject person"
_REACH = 4  # terms
RUN_ON = 20  # a sentence of more terms, with no comma, was dictated


def without_asides(sentence: list[Term]) -> list[Term]:
    kept: list[Term] = []
    at, subject = 0, EDGE
    while at < len(sentence):
        term = sentence[at]
        subject = term if term.is_(SUBJECT) else subject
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
    if term.kind == "if" and at == 0 and len(sentence) <= RUN_ON and following.is_("teller"):
        return len(up_to(sentence, "stop but"))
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
        return _end_of_scope(sentence, at, subjects=int(following.is_(SUBJECT)))
    return None


def _end_of_scope(sentence: list[Term], at: int, subjects: int, *, past_commas: bool = False) -> int:
    """An aside holds so many subjects of its own. It ends at the next, or where the story plainly goes on."""
    has_subject = subjects > 0
    # "Should have bet and folded" is all regret, while "could not check and bet" goes back to the story.
    resuming = "third_person" if _at(sentence, at + 1).word == "have" else "third_person past"
    for end in range(at + 1, len(sentence)):
        before, term, following = sentence[end - 1], sentence[end], _at(sentence, end + 1)
        is_subject = term.is_(SUBJECT) or (term.kind == "position" and following.kind == "verb")
        subjects -= (
            is_subject and not (before.kind == "link" and not before.is_("link:which")) and term.word != "who"
        )
        subjects += term.is_("wish belief if") and following.is_(SUBJECT)
        has_subject = has_subject or is_subject
        if end == at + _REACH and not any(
            each.is_("someone predicate") for each in sentence[at + 1 : end + 1]
        ):
            return end  # it was about nothing that a hand holds
        names_the_hand = term.kind == "be" and before.is_("other hold") and following.is_("holding")
        if subjects < 0 or names_the_hand or term.is_("stop but ')") or deals(sentence, end):
            return end
        pauses = term.is_("comma ':") and not (before.cards and following.cards)
        resumes = term.kind == "and" and following.is_("verb result get hold") and following.is_(resuming)
        is_finite = term.is_("verb show") and term.is_("third_person") and not has_subject and end > at + 1
        if not past_commas and (pauses or resumes or is_finite):
            return end
    return len(sentence)


def deals(sentence: list[Term], at: int) -> bool:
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
    is_conceded = subject.is_("teller") and has(sentence[end : end + 2], "'but") and has(aside, "verb 'play")
    is_regretted = (
        aside[0].is_("'try|trying|should") and subject.is_("teller stop") and has(aside, "verb 'bluff")
    )
    is_own = is_conceded or (is_regretted and not has(aside, "link:vs|to subject person owner:he"))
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


def _at(sentence: list[Term], at: int) -> Term:
    return sentence[at] if at < len(sentence) else EDGE


def has(terms: list[Term], pattern: str) -> bool:
    return any(term.is_(pattern) for term in terms)


def up_to(sentence: list[Term], pattern: str) -> list[Term]:
    return sentence[: next(at for at, term in enumerate(sentence) if term.is_(pattern))]
