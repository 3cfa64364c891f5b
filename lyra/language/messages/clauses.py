"""Terms to clauses, each with whom it is about and whether it says that something happened."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from lyra.language.messages.people import Mention
from lyra.language.messages.terms import Term
from lyra.language.messages.vocabulary import FEELINGS, VERBS, Tag
from lyra.language.tokens import Token

Mood = Literal["fact", "request", "question", "plan", "negated", "supposed", "past"]
Subject = Mention | Literal["hero", "other"]

_ENDS = (Tag.STOP, Tag.QUESTION_MARK)
_BREAKS = (Tag.PAUSE, Tag.JOIN, Tag.CUT)
_MARKERS = (Tag.NOT, Tag.WILL, Tag.PLAN, Tag.HEDGE, Tag.IF, Tag.WHEN, Tag.WH, Tag.REQUEST)
_OPENERS = (*_MARKERS, Tag.NO, Tag.YES, Tag.NOW, Tag.PAST, Tag.LATER, Tag.CORRECTION, Tag.LINK, Tag.THE)
_AUXILIARIES = frozenset("am is are was were do does did has have should could would will can shall".split())
_SUBJECTS = (Tag.ME, Tag.PERSON, Tag.WE, Tag.THING)
# Once a clause has one of these, a "might" or a "not" after it starts a new thought.
_COMPLETE = (Tag.AMOUNT, Tag.STAKES, Tag.BUST, Tag.LEFT, Tag.TABLE_CHANGE, Tag.CARDS, Tag.UNDO, *FEELINGS)
_STATES = (Tag.STACK, Tag.STANDING, Tag.AT, Tag.UP, Tag.DOWN)
_PAST_TENSE = frozenset(
    "was were had got went sat left came took bought rebought lost won broke did put made".split()
)


@dataclass
class Clause:
    terms: list[Term] = field(default_factory=list)
    opener: Term | None = None  # the comma, "and" or "but" before it; None at a sentence's start
    sentence: int = 0
    text: str = ""
    tokens: Sequence[Token] = ()
    mood: Mood = "fact"
    subject: Subject = "hero"
    explicit: bool = False  # the subject is in this clause, not carried over or taken for granted

    def has(self, *tags: Tag) -> bool:
        return any(term.tag in tags for term in self.terms)

    def first(self, *tags: Tag) -> Term | None:
        return next((term for term in self.terms if term.tag in tags), None)

    def after(self, term: Term) -> list[Term]:
        return [other for other in self.terms if other.start >= term.end]

    def before(self, term: Term) -> list[Term]:
        return [other for other in self.terms if other.end <= term.start]

    @property
    def happened(self) -> bool:
        return self.mood in ("fact", "request")

    @property
    def in_past_tense(self) -> bool:
        return any(t.word in _PAST_TENSE or (t.word.endswith("ed") and len(t.word) > 4) for t in self.tokens)


def read_clauses(text: str, tokens: Sequence[Token], terms: Sequence[Term]) -> list[Clause]:
    clauses: list[Clause] = []
    carried: Mood | None = None  # "last week" and "imagine" hold from one sentence to the next
    for number, (sentence, asked) in enumerate(_sentences(terms)):
        parts = _split(sentence)
        for clause in parts:
            clause.sentence = number
            clause.tokens = tokens[clause.terms[0].start : clause.terms[-1].end]
            clause.text = text[clause.tokens[0].start : clause.tokens[-1].end]
            _find_subject(clause, clauses[-1] if clauses else None)
            clauses.append(clause)
        carried = _set_moods(parts, carried, asked=asked, opening=number == 0)
    return clauses


def _sentences(terms: Sequence[Term]) -> Iterator[tuple[list[Term], bool]]:
    sentence: list[Term] = []
    for term in terms:
        if term.tag not in _ENDS:
            sentence.append(term)
        elif sentence:
            yield sentence, term.tag is Tag.QUESTION_MARK
            sentence = []
    if sentence:
        yield sentence, False


def _split(terms: list[Term]) -> list[Clause]:
    clauses = [Clause()]
    for index, term in enumerate(terms):
        current = clauses[-1].terms
        if term.tag in _BREAKS:
            clauses.append(Clause(opener=term))
        elif current and (len(current) > 40 or _starts_clause(term, current, terms[index + 1 : index + 3])):
            clauses.append(Clause([term], opener=term._replace(tag=Tag.FILLER, words="")))
        else:
            current.append(term)
    return [clause for clause in clauses if clause.terms]


def _starts_clause(term: Term, current: list[Term], following: list[Term]) -> bool:
    """Where a new thought starts with no comma to show it."""
    if all(seen.tag in _OPENERS or seen.words in _AUXILIARIES for seen in current):
        return False
    next_tag = following[0].tag if following else None
    if term.tag in (Tag.IF, Tag.WHEN, Tag.WH, Tag.REQUEST, Tag.STANDINGS):
        return next_tag is not None or term.tag is Tag.STANDINGS
    if term.words in _AUXILIARIES and following and following[0].words in ("i", "we", "you"):
        return current[-1].tag not in _SUBJECTS and current[0].tag is not Tag.WH
    if term.tag is Tag.ME or (
        term.tag is Tag.MY and next_tag is Tag.STACK and current[-1].tag is not Tag.LINK
    ):
        return not (current[0].tag in (Tag.WH, Tag.REQUEST) and len(current) < 5) and not _is_inverted(
            current[-1:] + [term]
        )
    if term.tag in (Tag.PERSON, Tag.WE, Tag.THING) and next_tag in (*VERBS, Tag.HABIT, Tag.NOT):
        return (
            current[-1].tag not in (Tag.LINK, Tag.AT, Tag.READ, Tag.PROFILE, Tag.THE, Tag.MY)
            and current[0].tag is not Tag.WH
        )
    complete = any(seen.tag in _COMPLETE for seen in current)
    return (
        complete
        and next_tag is not None
        and term.tag in (*_MARKERS, Tag.NO, Tag.NOW)
        and term.words not in ("tonight", "today")
    )


def _is_inverted(terms: list[Term]) -> bool:
    """ "Should I", "is Viktor", "will the game": a question by its word order."""
    terms = [term for term in terms if term.tag is not Tag.NOT]
    if len(terms) < 2 or terms[0].words not in _AUXILIARIES:
        return False
    if terms[0].words in ("have", "did", "do", "was", "am"):  # "have a seat", "did a reset"
        return terms[1].tag in (Tag.ME, Tag.PERSON, Tag.WE) or (
            terms[0].words == "was" and terms[1].words in ("that", "it", "my")
        )
    return terms[1].tag in (*_SUBJECTS, Tag.THE, Tag.MY) or (
        terms[0].words in ("is", "does") and terms[1].tag is not Tag.LINK
    )


def _find_subject(clause: Clause, previous: Clause | None) -> None:
    for index, term in enumerate(clause.terms):
        if term.tag in _SUBJECTS and (index == 0 or clause.terms[index - 1].tag not in (Tag.LINK, Tag.AT)):
            clause.subject = (
                term.value if term.tag is Tag.PERSON else "hero" if term.tag is Tag.ME else "other"
            )
            clause.explicit = True
            return
        if term.tag is Tag.MY and not any(
            other.tag is Tag.THING for other in clause.terms[index + 1 : index + 3]
        ):
            clause.explicit = True
            return
        if term.tag in VERBS and not (index == 0 and term.words in _AUXILIARIES):
            break
    if previous is None or clause.has(Tag.STACK) and not clause.has(Tag.PERSON):
        return
    if isinstance(previous.subject, Mention):
        # "Mike stacked me, rebought" and "Mike left, down to 300" have turned back to the teller.
        if not previous.has(Tag.OBJECT_ME, Tag.LEFT, Tag.MY) or clause.has(Tag.PLAY, Tag.ACT, Tag.LEFT):
            clause.subject = previous.subject
    elif (
        previous.subject == "other"
        and previous.sentence == clause.sentence
        and not previous.has(Tag.OBJECT_ME, Tag.TABLE_CHANGE)
    ):
        if (
            clause.opener
            and clause.opener.tag is Tag.JOIN
            or not any(t.words in ("it", "there", "we") for t in previous.terms)
        ):
            clause.subject = "other"


def _own_mood(clause: Clause) -> Mood:
    terms = [term for term in clause.terms if term.tag not in (Tag.YES, Tag.NOW, Tag.CORRECTION)]
    if not terms:
        return "fact"
    if clause.has(Tag.IF) or (
        clause.has(Tag.WHEN) and not clause.in_past_tense and not clause.has(Tag.CARDS)
    ):
        return "supposed"
    exclaims = terms[0].words == "what" and [term.words for term in terms[1:2]] in (["a"], ["an"])
    relative = terms[0].words in ("who", "where") and bool(clause.opener) and clause.in_past_tense
    if (terms[0].tag is Tag.WH and not exclaims and not relative) or _is_inverted(terms):
        return "question"
    if clause.has(Tag.PAST):
        return "past"
    refusal = any(a.tag is Tag.NO and b.tag not in (Tag.ME, Tag.UNDO, Tag.AMOUNT, Tag.THING, Tag.PERSON, Tag.NO, Tag.STACK, Tag.MY)
                  for a, b in zip(clause.terms, clause.terms[1:], strict=False))  # fmt: skip
    if clause.has(Tag.NOT) or (refusal and not clause.has(Tag.CORRECTION)):
        return "negated"
    if clause.has(Tag.REQUEST) and not clause.has(Tag.LATER):
        return "request"
    hedged = clause.has(Tag.HEDGE) and not clause.has(*_STATES) and not clause.in_past_tense
    return "plan" if hedged or clause.has(Tag.PLAN, Tag.WILL, Tag.LATER) else "fact"


def _set_moods(sentence: list[Clause], carried: Mood | None, *, asked: bool, opening: bool) -> Mood | None:
    """Judge each clause of a sentence, and return the mood that carries on into the next."""
    ruling: Mood | None = None  # holds to the end of the sentence
    previous: Clause | None = None
    for clause in sentence:
        own = _own_mood(clause)
        opener = clause.opener.words if clause.opener else ""
        if opener in ("but", "anyway", "anyways") or clause.has(Tag.NOW):
            ruling = ruling if ruling == "supposed" and not opener.startswith(("but", "any")) else None
            carried = None if carried == "past" or opener.startswith("any") else carried
        if (
            carried == "past"
            and clause.has(Tag.BE, Tag.IS)
            and not clause.in_past_tense
            and not clause.has(Tag.CARDS, Tag.PLACE)
        ):
            carried = None
        if own == "fact" and previous and _continues(clause, previous):
            own = "supposed" if previous.has(Tag.SAID) else previous.mood
        clause.mood = own if own in ("question", "request") else ruling or carried or own
        if own == "past":
            carried = "past"
            if previous and not clause.explicit and not clause.has(*VERBS) and len(clause.terms) < 3:
                previous.mood = "past"  # "cashed 800, last Friday"
        elif own == "supposed" and (previous is None or clause.has(Tag.IF)) and not ruling:
            ruling = "supposed"
            if (
                opening
                and previous is None
                and (cue := clause.first(Tag.IF))
                and cue.words not in ("if", "wish", "hope", "unless", "do not think")
            ):
                carried = "supposed"
        elif own == "question":
            ruling = "question" if asked or clause.first(Tag.WH) else None
        previous = clause
    _look_back(sentence, asked=asked)
    return carried


def _continues(clause: Clause, previous: Clause) -> bool:
    """ "Might rebuy and top up", "he says he's up 600": the first clause's mood covers the second."""
    opener = clause.opener.words if clause.opener else None
    if previous.terms[-1].tag is Tag.SAID or (previous.has(Tag.SAID) and opener == ""):
        return True
    if previous.mood == "plan" and opener == "" and previous.terms[-1].tag in (Tag.PLAN, Tag.HEDGE):
        return True
    joined = opener in ("and", "then") and not clause.explicit and not clause.in_past_tense
    return joined and previous.mood in ("plan", "request") and not clause.has(*_STATES[:2])


def _look_back(sentence: list[Clause], *, asked: bool) -> None:
    """The end of a sentence can take back its start: "rebuy 200?", "cashing out if I hit 900"."""
    if not sentence:
        return
    last = sentence[-1]
    if asked and not any(clause.mood in ("question", "request") for clause in sentence):
        last.mood = "question"
    if len(sentence) > 1 and (before := sentence[-2]).mood == "fact" and not before.in_past_tense:
        afterthought = all(t.tag in (Tag.LATER, Tag.HEDGE, Tag.NO) for t in last.terms) or last.has(
            Tag.IF, Tag.WHEN
        )
        timed = last.opener is not None and last.opener.words == "after" and not last.in_past_tense
        if (afterthought or timed) and before.has(
            Tag.REBUY, Tag.ADD_ON, Tag.CASH_OUT, Tag.BUY_IN, Tag.OUT, Tag.TABLE_CHANGE
        ):
            before.mood = "plan"
