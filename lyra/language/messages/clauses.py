"""Terms to clauses, each with whom it is about."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from lyra.language.messages import words
from lyra.language.messages.people import Mention
from lyra.language.messages.terms import Term, typed
from lyra.language.messages.vocabulary import FEELINGS, VERBS, Tag, tags
from lyra.language.tokens import Token

Mood = Literal["fact", "request", "question", "plan", "negated", "supposed", "past"]
Subject = Mention | Literal["hero", "other"]

_SUBJECTS = (Tag.ME, Tag.PERSON, Tag.WE, Tag.THING, Tag.OUTSIDER)
_MARKERS = tags("NOT WILL PLAN HEDGE IF WHEN WH REQUEST")
_OPENERS = (*_MARKERS, *tags("NO YES NOW PAST LATER CORRECTION LINK THE"))
_GOVERNING = tags("LINK AT READ PROFILE THE MY NAMED")
# Once a clause has one of these, a "might" or a "not" after it starts a new thought.
_COMPLETE = (Tag.AMOUNT, Tag.STAKES, Tag.BUST, Tag.LEFT, Tag.TABLE_CHANGE, Tag.CARDS, Tag.UNDO, *FEELINGS)
_OWN_MONEY = tags("BUST REBUY ADD_ON BUY_IN CASH_OUT STANDING UP DOWN AT TIP")
_BEFORE_A_COLON = tags("SCAR BANK NOTE READ PERSON")
_LONGEST = 40  # terms; it keeps the readers linear on a text with no punctuation


@dataclass(eq=False)
class Clause:
    terms: list[Term]
    text: str
    opener: (
        str | None
    )  # the comma, "and" or "but" before it; "" where nothing was; None at a sentence's start
    sentence: int
    asked: bool  # its sentence ends in a question mark
    mood: Mood = "fact"
    subject: Subject = "hero"
    explicit: bool = False  # the subject is in this clause, not carried over or taken for granted

    @cached_property
    def tags(self) -> frozenset[Tag]:
        return frozenset(term.tag for term in self.terms)

    @cached_property
    def tokens(self) -> list[Token]:
        return [token for term in self.terms for token in term.tokens]

    def has(self, *tags: Tag) -> bool:
        return not self.tags.isdisjoint(tags)

    def says(self, phrases: Collection[str]) -> bool:
        return any(term.words in phrases for term in self.terms)

    def all(self, *tags: Tag) -> list[Term]:
        return [term for term in self.terms if term.tag in tags]

    def first(self, *tags: Tag) -> Term | None:
        return next(iter(self.all(*tags)), None)

    def after(self, term: Term, skipping: Collection[Tag] = ()) -> list[Term]:
        return [other for other in self.terms if other.at > term.at and other.tag not in skipping]

    def before(self, term: Term, skipping: Collection[Tag] = ()) -> list[Term]:
        return [other for other in self.terms if other.at < term.at and other.tag not in skipping]

    @property
    def happened(self) -> bool:
        return self.mood in ("fact", "request")

    @property
    def villain(self) -> Mention | None:
        """The other player that this clause itself names as its subject."""
        return self.subject if self.explicit and isinstance(self.subject, Mention) else None

    @property
    def in_past_tense(self) -> bool:
        return any(
            t.word in words.IRREGULAR_PAST
            or (t.word.endswith("ed") and len(t.word) > 4 and t.word not in words.NOT_PAST)
            for t in self.tokens
        )


def leads_with(terms: Sequence[Term], *tags: Tag) -> bool:
    return bool(terms) and terms[0].tag in tags


def any_of(terms: Sequence[Term], *tags: Tag) -> bool:
    return any(term.tag in tags for term in terms)


def read_clauses(text: str, terms: Sequence[Term]) -> list[Clause]:
    clauses: list[Clause] = []
    for number, (sentence, asked) in enumerate(_sentences(terms)):
        for opener, part in _split(sentence):
            clause = Clause(part, typed(text, part), opener, number, asked)
            clause.subject, clause.explicit = _subject(clause, clauses)
            clauses.append(clause)
    return clauses


def is_inverted(terms: Sequence[Term]) -> bool:
    """A question by its word order: "should I", "is Viktor", "will the game"."""
    terms = [term for term in terms[:3] if term.tag is not Tag.NOT]
    if len(terms) < 2 or terms[0].words not in words.AUXILIARIES:
        return False
    verb, subject = terms[:2]
    if verb.words in words.SOFT_AUXILIARIES:
        return subject.tag in (Tag.ME, Tag.PERSON, Tag.WE) or (
            verb.words == "was" and subject.words in ("that", "it", "my")
        )
    return subject.tag in (*_SUBJECTS, Tag.THE, Tag.MY) or (
        verb.tag is Tag.IS and subject.tag is not Tag.LINK
    )


def _sentences(terms: Sequence[Term]) -> Iterator[tuple[list[Term], bool]]:
    sentence: list[Term] = []
    for term in terms:
        if term.tag not in (Tag.STOP, Tag.QUESTION_MARK):
            sentence.append(term)
        elif sentence:
            yield sentence, term.tag is Tag.QUESTION_MARK
            sentence = []
    if sentence:
        yield sentence, False


def _split(terms: list[Term]) -> list[tuple[str | None, list[Term]]]:
    parts: list[tuple[str | None, list[Term]]] = [(None, [])]
    for index, term in enumerate(terms):
        current = parts[-1][1]
        if term.tag in (Tag.PAUSE, Tag.JOIN, Tag.CUT) or (
            term.words == ":" and len(current) > 2 and not any_of(current, *_BEFORE_A_COLON)
        ):
            if current or term.words in ("+", "plus") or len(parts) > 1:
                parts.append((term.words, []))
        elif len(current) >= _LONGEST or _starts_clause(term, current, terms[index + 1 : index + 2]):
            parts.append(("", [term]))
        else:
            current.append(term)
    return [part for part in parts if part[1]]


def _starts_clause(term: Term, current: list[Term], following: list[Term]) -> bool:
    """Where a new thought starts with no comma to show it."""
    if all(seen.tag in _OPENERS or seen.words in words.AUXILIARIES for seen in current):
        return False
    in_a_question = current[0].tag is Tag.WH and len(current) < 5
    if term.tag is Tag.STANDINGS or (following and term.tag in (Tag.IF, Tag.WHEN, Tag.WH, Tag.REQUEST)):
        return True
    if term.words in words.AUXILIARIES and leads_with(following, Tag.ME, Tag.WE):
        return current[-1].tag not in _SUBJECTS and not in_a_question
    if term.tag is Tag.ME:
        return not in_a_question
    if term.tag is Tag.MY or term.tag in _SUBJECTS:
        heads = (
            leads_with(following, Tag.STACK)
            if term.tag is Tag.MY
            else leads_with(following, *VERBS, Tag.HABIT, Tag.NOT)
        )
        possessive = leads_with(following, Tag.IS) and current[-1].words in ("against", "vs", "beat", "beats")
        return (
            heads
            and not (term.tag is Tag.MY and current[-1].tag is Tag.IS)
            and not possessive
            and not in_a_question
            and current[-1].tag not in _GOVERNING
        )
    turning = term.tag in (*_MARKERS, Tag.NO) or term.words == "now"
    return turning and bool(following) and any_of(current, *_COMPLETE)


def _subject(clause: Clause, earlier: list[Clause]) -> tuple[Subject, bool]:
    """Whom the clause is about, and whether it says so itself."""
    previous = earlier[-1] if earlier else None
    if clause.opener == "which":
        return "other", False
    if clause.opener is not None and (waiting := _waiting_for_a_verb(clause, earlier)):
        return waiting, True
    for index, term in enumerate(clause.terms):
        if (
            term.tag in _SUBJECTS
            and not any_of(clause.terms[max(index - 1, 0) : index], Tag.LINK, Tag.AT)
            and not (term.tag is Tag.OUTSIDER and any_of(clause.terms[:index], Tag.AMOUNT))
        ):
            if term.tag is Tag.PERSON and not (
                term.value.pronoun and _last_spoken_of(earlier) is Tag.OUTSIDER
            ):
                return term.value, True
            return "hero" if term.tag is Tag.ME else "other", True
        if term.tag is Tag.MY and not any_of(clause.terms[index + 1 : index + 3], Tag.THING, Tag.OUTSIDER):
            return "hero", True
        if term.tag in (*VERBS, Tag.TIP, Tag.SPENT) and (index or term.words not in words.AUXILIARIES):
            break
    return (previous.subject if previous and _carries_over(previous, clause) else "hero"), False


def _last_spoken_of(earlier: list[Clause]) -> Tag | None:
    """After "my brother", "he" is no one at the table."""
    terms = [term for clause in earlier[-6:] for term in clause.all(Tag.OUTSIDER, Tag.PERSON)]
    return next(
        (term.tag for term in reversed(terms) if term.tag is Tag.OUTSIDER or term.value.pronoun is None), None
    )


def _waiting_for_a_verb(clause: Clause, earlier: list[Clause]) -> Mention | None:
    """The subject of "…who just limped", or of "raises" in "Red, who I know well, raises"."""
    relative = clause.tokens[0].word == "who"
    if not leads_with(clause.terms[relative:], *VERBS, Tag.HABIT, Tag.NOT) and not relative:
        return None
    for other in reversed(earlier[-1:] if relative else earlier[-4:]):
        people = other.all(Tag.PERSON)
        alone = other.terms[0].tag is Tag.PERSON and not other.has(*VERBS)
        if other.sentence == clause.sentence and people and (relative or alone):
            return people[-1 if relative else 0].value  # type: ignore[no-any-return]
    return None


def _carries_over(previous: Clause, clause: Clause) -> bool:
    """Whether a clause with no subject has that of the one before. Otherwise it is the teller's."""
    same_sentence = previous.sentence == clause.sentence
    if clause.has(Tag.STACK) and not clause.has(Tag.PERSON):
        return False
    if previous.subject == "other":
        impersonal = previous.says(("it", "there", "we")) and clause.opener != "and"
        return same_sentence and not impersonal and not previous.has(Tag.OBJECT_ME, Tag.TABLE_CHANGE)
    if not clause.has(*_OWN_MONEY) or clause.has(Tag.PLAY, Tag.ACT):
        return True
    # "Mike busted. Rebought 200" is Mike's; "Mike stacked me, rebought" and "Mike left, down to 300" are not.
    turned_back = previous.has(Tag.OBJECT_ME, Tag.MY, Tag.STACKED_ME) or (
        previous.has(Tag.LEFT) and not clause.has(Tag.CASH_OUT, Tag.BUST)
    )
    return not turned_back and (same_sentence or previous.has(*_OWN_MONEY, Tag.SIT))
