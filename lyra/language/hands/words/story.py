"""Sentence by sentence, what belongs to this hand: not other hands, portraits, questions or asides."""

from collections.abc import Iterator
from itertools import pairwise

from lyra.language.hands.words.asides import RUN_ON, SUBJECT, deals, has, up_to, without_asides
from lyra.language.hands.words.terms import EDGE, Term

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
        if not dealt and has(sentence, "suppose") and not _tells_a_move(up_to(sentence, "suppose")):
            return kept
        if played and has(sentence, "next") and any(map(_is_cards, sentence)):
            return kept + without_asides(up_to(sentence, "next"))
        if len(sentence) > RUN_ON and not has(sentence, "comma"):
            sentence = _without_dictated_digressions(sentence)
        elif dealt or (at < last_cards and not _deals_the_hero(sentence)):
            sentence = _without_digression(sentence) if has(sentence, "earlier") else sentence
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
        told = without_asides(_without_remarks(_without_question(sentence)))
        dealt = dealt or any(map(_is_cards, told))
        played = played or (dealt and has(told, "verb"))
        kept += told
    return kept


def _sentences(terms: list[Term]) -> Iterator[list[Term]]:
    start = 0
    for at, term in enumerate(terms):
        if term.kind == "stop":
            yield terms[start : at + 1]
            start = at + 1
    yield [*terms[start:], EDGE]


def _is_cards(term: Term) -> bool:
    return term.cards is not None and len(term.cards.cards) > 1 and not term.is_("sum")


def _tells_a_move(terms: list[Term]) -> bool:
    return any(who.is_("someone") and verb.kind == "verb" for who, verb in pairwise(terms))


def _deals_the_hero(sentence: list[Term]) -> bool:
    return bool(_dealt_to_the_hero(sentence))


def _is_an_earlier_result(sentence: list[Term], following: list[list[Term]]) -> bool:
    """Whether "I lost a pot with AK" is followed by a deal of other cards, and then by their story."""
    if not has(sentence, "result:won|lost|beats") or has(sentence, "verb"):
        return False
    dealt = next(filter(None, map(_dealt_to_the_hero, following)), [])
    named = [sorted(term.cards.ranks) for term in sentence if term.cards and term.is_("holding")]
    is_played = any(has(each, "verb") for each in following)
    return bool(named) and len(dealt) == 2 and dealt not in named and is_played


def _dealt_to_the_hero(sentence: list[Term]) -> list[str]:
    """The ranks of the first cards in a sentence that are nobody else's."""
    subject = EDGE
    for before, term in pairwise([EDGE, *sentence]):
        if term.is_(SUBJECT) or (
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
    return is_habit and not _deals_the_hero(sentence) and not has(sentence, "but")


def _without_digression(sentence: list[Term]) -> list[Term]:
    """Drop the part of a sentence that is about another hand."""
    start = end = len(up_to(sentence, "earlier"))
    first_move = next((at for at in range(start) if _tells_a_move(sentence[at : at + 2])), start)
    while start:
        start -= 1
        if sentence[start].is_("but '( subject:who") or (
            sentence[start].kind == "comma" and start > first_move
        ):
            break
    while not (sentence[end].is_("stop but ')|:") or deals(sentence, end)):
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
        is_past = is_led or has(clause, "earlier")
        is_led = clause[-1].kind == "earlier" and not has(clause, "verb show cards")
        is_anothers = clause[0].is_("subject person") and not clause[0].is_("teller")
        kept += clause[:1] if is_past and is_anothers else clause
    return kept


def _without_question(sentence: list[Term]) -> list[Term]:
    """A question is its sentence's last clause, or the whole of a sentence that opens like one."""
    first, is_asked = sentence[0], sentence[-1].word == "?"
    if first.is_(_OPENS_A_QUESTION) and first.kind != "person" and (is_asked or sentence[1].is_(SUBJECT)):
        return sentence[-1:]
    if not is_asked:
        return sentence
    if first.kind == "ask":
        return sentence[-1:]
    start = max((at for at, term in enumerate(sentence) if term.kind == "comma"), default=-1) + 1
    is_told = _tells_a_move(sentence[start:]) or has(sentence[start:], "ask modal street")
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
            term.kind == "verb" and term.is_("past") and not has(sentence[at + 1 : at + 3], "figure")
        )
        if not (is_reminder and (is_remark or in_brackets)):
            kept.append(term)
        is_remark = is_remark and not term.is_("verb break")
    return kept
