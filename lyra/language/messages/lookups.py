"""Questions and requests that the record, or the maths, can answer."""

from collections.abc import Iterator, Sequence

from lyra.language.messages.clauses import Clause
from lyra.language.messages.everyday import is_everyday
from lyra.language.messages.facts import Lookup
from lyra.language.messages.people import Mention
from lyra.language.messages.vocabulary import Tag

_OF_THE_SESSION = (Tag.STACK, Tag.BUY_IN, Tag.GATOR, Tag.STOP_LOSS, Tag.UP, Tag.DOWN, Tag.EVEN, Tag.LINEUP)


def read_lookups(clauses: Sequence[Clause]) -> Iterator[Lookup]:
    for clause in clauses:
        # A command is as good as a question: "recap", "show me my hands with AK".
        asked = clause.mood in ("question", "request")
        commanded = (
            len(clauses) == 1 and clause.mood in ("fact", "past") and not clause.has(Tag.ME, Tag.IS, Tag.WAS)
        )
        if clause.has(Tag.TALK_MODE, Tag.POKER_MODE) and clause.mood in ("fact", "request"):
            yield Lookup("mode", args={"mode": "talk" if clause.has(Tag.TALK_MODE) else "poker"})
        elif (asked or commanded or clause.has(Tag.STANDINGS, Tag.PROFILE, Tag.REVIEW)) and (
            found := _lookup(clause, asked=asked)
        ):
            yield found


def _lookup(clause: Clause, *, asked: bool) -> Lookup | None:
    first = clause.terms[0].tag
    of_other_nights = (
        clause.has(Tag.PAST)
        or clause.has(Tag.STAKES)
        or any(t.words in ("bankroll", "total won") for t in clause.terms)
    )
    if clause.has(Tag.STATS) or (asked and of_other_nights and clause.has(Tag.STANDINGS, Tag.UP, Tag.DOWN)):
        return (
            Lookup("stats")
            if (asked or len(clause.terms) < 5) and not clause.has(Tag.PERSON, Tag.GOODS, Tag.WAITING)
            else None
        )
    if (cue := clause.first(Tag.STANDINGS)) and not clause.has(
        Tag.AMOUNT, Tag.PERSON, Tag.PLAN, Tag.CARDS, Tag.WAITING
    ):
        return Lookup("state") if asked or clause.terms[0] is cue or len(clause.terms) < 4 else None
    if clause.has(Tag.REVIEW) and clause.mood not in ("plan", "negated"):
        return Lookup("review")
    if (
        clause.has(Tag.FIND)
        and (asked or first is Tag.FIND)
        and any("hand" in term.words for term in clause.terms)
    ):
        return Lookup("hands")
    if who := _asked_about(clause, asked=asked):
        return Lookup("profile", who)
    if not asked and len(clause.terms) > 3:
        return None
    if clause.has(Tag.LEAKS, Tag.RECAP):
        return Lookup("leaks" if clause.has(Tag.LEAKS) else "recap")
    if asked and clause.has(Tag.BANK, Tag.SCAR) and (first is Tag.WH or clause.terms[0].words == "show me"):
        return Lookup("bank", args={"kind": "confidence" if clause.has(Tag.BANK) else "scar"})
    own = clause.subject == "hero" and not clause.has(
        Tag.PLAN, Tag.WILL, Tag.AMOUNT, Tag.CARDS, Tag.STREET, Tag.REBUY
    )
    if (
        own
        and clause.has(*_OF_THE_SESSION)
        and (clause.mood == "question" or clause.terms[0].words in ("show me", "tell me"))
    ):
        return Lookup("state")
    return None


def _asked_about(clause: Clause, *, asked: bool) -> Mention | None:
    if cue := clause.first(Tag.PROFILE) or (
        clause.first(Tag.READ) if asked or len(clause.terms) == 2 else None
    ):
        people = [term.value for term in clause.terms if term.tag is Tag.PERSON]
        people += [Mention(seat=term.value) for term in clause.after(cue) if term.tag is Tag.SEAT]
        if people and (asked or clause.terms[0] is cue or cue.words.startswith("'s")):
            return people[0]
        after = [
            term for term in clause.after(cue) if term.tag not in (Tag.NOW, Tag.MORE) and term.words != "play"
        ]
        if (
            0 < len(after) < 4
            and (asked or clause.terms[0] is cue)
            and cue.words not in ("tell me about", "how does")
            or (after and clause.tokens[after[0].start - clause.terms[0].start].text[0].isupper())
        ):
            offset = clause.terms[0].start
            words = [token.text for token in clause.tokens[after[0].start - offset : after[-1].end - offset]]
            if after[0].tag is Tag.THE:
                return Mention(descriptor=" ".join(words))
            if (
                after[0].tag is Tag.WORD
                and not all(is_everyday(word.lower()) for word in words)
                or words[0][0].isupper()
            ):
                return Mention(name=" ".join(words))
    if clause.mood == "question" and isinstance(clause.subject, Mention) and clause.subject.known:
        return clause.subject
    return None
