"""Questions and requests that the record can answer."""

from collections.abc import Iterator, Sequence

from lyra.language.messages.clauses import Clause, leads_with
from lyra.language.messages.facts import Lookup
from lyra.language.messages.people import Mention
from lyra.language.messages.terms import typed
from lyra.language.messages.vocabulary import Tag, tags
from lyra.language.results import asked_for

_OF_THE_SESSION = tags("STACK BUY_IN GATOR STOP_LOSS UP DOWN EVEN LINEUP")
_NOT_OF_THE_SESSION = tags("AMOUNT PERSON PLAN WILL CARDS WAITING STREET REBUY")


def read_lookups(text: str, clauses: Sequence[Clause]) -> Iterator[Lookup]:
    for clause in clauses:
        if clause.has(Tag.TALK_MODE, Tag.POKER_MODE) and clause.happened:
            yield Lookup("mode", args={"mode": "talk" if clause.has(Tag.TALK_MODE) else "poker"})
        elif _wants_an_answer(clause, alone=len(clauses) == 1) and (found := _lookup(text, clause)):
            yield found


def _wants_an_answer(clause: Clause, *, alone: bool) -> bool:
    """A bare command is as good as a question: "recap", "Dave file", "where am i at"."""
    if clause.mood in ("question", "request"):
        return True
    if clause.mood in ("plan", "negated", "supposed") or (clause.opener and clause.tokens[0].word == "who"):
        return False
    terse = alone and len(clause.terms) < 4 and not clause.has(Tag.ME, Tag.IS, Tag.WAS)
    return terse or leads_with(clause.terms, Tag.STANDINGS, Tag.PROFILE, Tag.REVIEW, Tag.FIND)


def _lookup(text: str, clause: Clause) -> Lookup | None:
    if clause.mood in ("question", "request") and (tool := asked_for(clause.tokens)):
        return Lookup("leaks" if tool == "leaks" else "stats")
    other_nights = clause.has(Tag.PAST, Tag.STAKES) or clause.says(("bankroll",))
    if clause.has(Tag.STATS) or (
        other_nights and clause.has(Tag.STANDINGS, Tag.UP, Tag.DOWN) and not clause.has(Tag.AMOUNT)
    ):
        return None if clause.has(Tag.PERSON, Tag.GOODS, Tag.WAITING) else Lookup("stats")
    in_hindsight = " ".join(term.words for term in clause.terms[:3]) in ("should i have", "could i have")
    if clause.has(Tag.REVIEW) or (in_hindsight and clause.has(Tag.ACT, Tag.PLAY)):
        return Lookup("review")
    if clause.has(Tag.FIND) and any(token.word in ("hand", "hands") for token in clause.tokens):
        return Lookup("hands")
    if _asks_for_state(clause):
        return Lookup("state")
    if who := _asked_about(text, clause):
        return Lookup("profile", who)
    if clause.has(Tag.LEAKS, Tag.RECAP):
        return Lookup("leaks" if clause.has(Tag.LEAKS) else "recap")
    if clause.has(Tag.BANK, Tag.SCAR) and (clause.has(Tag.WH) or clause.says(("show me",))):
        return Lookup("bank", args={"kind": "confidence" if clause.has(Tag.BANK) else "scar"})
    return None


def _asks_for_state(clause: Clause) -> bool:
    if clause.has(*_NOT_OF_THE_SESSION):
        return False
    asks = clause.mood == "question" or clause.terms[0].words.endswith(" me")
    if asks and clause.has(Tag.WH) and clause.has(Tag.ME, Tag.OBJECT_ME) and clause.has(Tag.NOW):
        return True  # "how am I fixed for the night?"
    return clause.has(Tag.STANDINGS) or (asks and clause.subject == "hero" and clause.has(*_OF_THE_SESSION))


def _asked_about(text: str, clause: Clause) -> Mention | None:
    cue = clause.first(Tag.PROFILE, Tag.READ)
    if cue is None:
        known: list[Mention] = [term.value for term in clause.all(Tag.PERSON) if term.value.known]
        asks = clause.mood == "question" or (
            clause.mood == "request" and not clause.has(Tag.SEAT_VERB, Tag.UNSEAT)
        )
        return known[0] if known and asks else None
    after = [term for term in clause.after(cue, skipping=(Tag.NOW, Tag.MORE)) if term.words != "play"]
    if cue.tag is Tag.READ and len(after) > 1 and clause.mood != "question":
        return None  # "note on Dave: …" is a read
    if person := clause.first(Tag.PERSON, Tag.SEAT):
        return person.value if person.tag is Tag.PERSON else Mention(seat=person.value)
    after = after or clause.before(cue)[-1:]  # "Dave's file"
    if not 0 < len(after) < 4:
        return None
    if after[0].words == "the" and cue.words not in ("tell me about", "how does"):
        return Mention(descriptor=typed(text, after))
    return (
        Mention(name=typed(text, after))
        if after[-1].is_rare or (after[0].is_capitalised and after[0].at)
        else None
    )
