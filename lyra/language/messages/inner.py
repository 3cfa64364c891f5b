"""The player's own head and evening: feelings, rituals, breaks and second thoughts."""

from collections.abc import Iterator, Sequence

from lyra.language.messages.clauses import Clause
from lyra.language.messages.facts import Feeling, Logistics, Ritual, SecondThought
from lyra.language.messages.people import Mention
from lyra.language.messages.terms import Term
from lyra.language.messages.vocabulary import FEELINGS, Tag

_VERDICTS = {
    "punt": "punt",
    "punted": "punt",
    "spew": "punt",
    "cooler": "cooler",
    "coolered": "cooler",
    "standard": "standard",
}
_OFF = ("off", "stop", "end", "done", "kill", "drop", "disable", "exit", "out", "cancel", "enough", "no more")
_AROUND_A_CORRECTION = (
    Tag.UNDO,
    Tag.CORRECTION,
    Tag.NO,
    Tag.NOT,
    Tag.THING,
    Tag.IS,
    Tag.WAS,
    Tag.ME,
    Tag.THE,
    Tag.LINK,
    Tag.AMOUNT,
    Tag.PLAN,
    Tag.REQUEST,
)


def read_feeling(clauses: Sequence[Clause]) -> Feeling | None:
    """The most pressing feeling that the player owns."""
    felt: set[Tag] = set()
    for index, clause in enumerate(clauses):
        if isinstance(clause.subject, Mention) and clause.explicit and not clause.has(Tag.OBJECT_ME, Tag.MY):
            continue
        about_another = (
            clause.terms[-1].tag is Tag.FEEL
            and index + 1 < len(clauses)
            and clauses[index + 1].subject != "hero"
        )
        for tag in {term.tag for term in clause.terms} & set(FEELINGS):
            if tag in (Tag.DESPAIR, Tag.CHASING) and (clause.mood != "negated" or tag is Tag.DESPAIR):
                felt.add(tag)
            elif clause.mood in ("negated", "past", "supposed"):
                felt |= {Tag.FEEL} if clause.mood == "negated" else set()
            elif not about_another and not (
                isinstance(clause.subject, Mention) and not clause.has(Tag.OBJECT_ME, Tag.MY)
            ):
                felt.add(tag)
        if [term.words for term in clause.terms if term.tag is not Tag.NOW] == ["i", "am", "stuck"]:
            felt.add(Tag.FEEL)
    return next((Feeling(tag.name.lower()) for tag in FEELINGS if tag in felt), None)


def read_switches(clause: Clause) -> Iterator[Ritual]:
    """The rituals that need no words of their own: the reset, and alligator blood."""
    wanted = clause.happened or (
        clause.mood == "plan"
        and not clause.has(Tag.LATER, Tag.HEDGE)
        and not any(term.words in ("might", "may", "usually", "almost", "nearly") for term in clause.terms)
    )
    if isinstance(clause.subject, Mention) and clause.explicit:
        return
    if (reset := clause.first(Tag.RESET)) and wanted and not clause.has(Tag.WAS, Tag.BONUS, Tag.WAITING):
        remark = any(
            term.words in ("helped", "worked", "thanks", "password", "clock", "timer")
            for term in clause.terms
        )
        if not remark and not (clause.subject == "other" and reset.words == "resets"):
            yield Ritual("reset")
    off = any(term.words in _OFF for term in clause.terms)
    if clause.has(Tag.GATOR) and (wanted or (off and clause.mood == "negated")) and not clause.has(Tag.WAS):
        if clause.text != "🐊":
            yield Ritual("gator", on=not off)


def read_dictated(text: str, clauses: Sequence[Clause]) -> tuple[int, Ritual] | None:
    """A scar note, a deposit in the confidence bank or a plain note, and the index of the clause it starts in."""
    for index, clause in enumerate(clauses):
        cue = clause.first(Tag.SCAR, Tag.BANK, Tag.NOTE)
        if cue is None or not _is_asked_for(clause, cue):
            continue
        rest = text[clause.tokens[cue.end - 1 - clause.terms[0].start].end :]
        lead, colon, listed = rest.partition(":")
        rest = (listed if colon and len(lead.split()) < 4 and not lead[-1:].isdigit() else rest).strip(
            " :,.-—\n"
        )
        stands_alone = (
            index == 0
            and len(clause.before(cue)) < 4
            and not any(t.tag is Tag.THE and t.words != "a" for t in clause.before(cue)[:2])
            and len(rest.split()) > 1
        )
        words = rest if stands_alone or (colon and rest) or cue.tag is Tag.NOTE else text.strip()
        if cue.tag is Tag.NOTE:
            return (index, Ritual("note", words)) if words else None
        if cue.tag is Tag.BANK:
            return index, Ritual("confidence", words)
        return index, Ritual("scar", words, _verdict(clauses))
    return None


def _is_asked_for(clause: Clause, cue: Term) -> bool:
    before = clause.before(cue)
    if clause.mood == "question" or any(
        term.tag in (Tag.NOT, Tag.IF, Tag.HEDGE) or term.words in ("might", "show me") for term in before
    ):
        return False
    if cue.words in ("note", "scar", "banked"):
        return (
            all(term.tag in (Tag.REQUEST, Tag.THE, Tag.WORD, Tag.ADD_ON, Tag.IS) for term in before)
            and not clause.has(Tag.PERSON)
            or not before
        )
    return not (cue.words.endswith("the bank") and clause.has(Tag.TRAVEL, Tag.AMOUNT))


def _verdict(clauses: Sequence[Clause]) -> str | None:
    """The last verdict that the player stands by: "not a cooler, a punt"."""
    verdict = None
    for clause in clauses:
        denied = False
        for token in clause.tokens:
            denied = denied or token.word in ("not", "no")
            if token.word in _VERDICTS and not denied:
                verdict = _VERDICTS[token.word]
    return verdict


def read_logistics(clauses: Sequence[Clause]) -> Logistics | None:
    told = [
        clause
        for clause in clauses
        if clause.mood not in ("question", "past", "supposed") and not isinstance(clause.subject, Mention)
    ]
    own = [
        clause
        for clause in told
        if clause.subject == "hero" and not clause.has(Tag.HEDGE, Tag.LATER, Tag.NOT)
    ]
    for clause in own:
        back = clause.first(Tag.BACK)
        timed = clause.has(Tag.CLOCK, Tag.DURATION) or (
            back and any(t.tag is Tag.AMOUNT for t in clause.after(back)[:2])
        )
        lead = back and all(
            t.tag in (Tag.ME, Tag.BE, Tag.NOW, Tag.HAVE, Tag.YES) for t in clause.before(back)
        )
        if (
            back
            and lead
            and clause.happened
            and not timed
            and not any(other.has(Tag.BREAK) for other in own[: own.index(clause)])
        ):
            return Logistics("back")
    if any(
        c.has(Tag.BREAK)
        and (c.happened or c.terms[0].words in ("i", "going to", "time to"))
        and not any(t.words in ("might", "should", "need", "may") for t in c.terms)
        for c in own
    ):
        minutes = [term.value for clause in told for term in clause.terms if term.tag is Tag.DURATION]
        return Logistics("break", minutes[0] if minutes else None)
    if any(
        clause.has(Tag.WAITING, Tag.TRAVEL, Tag.MOMENT, Tag.CLOCK, Tag.BREAK) or _tells_time(clause)
        for clause in told
    ):
        return Logistics("other")
    return None


def _tells_time(clause: Clause) -> bool:
    """ "It's 1115", "it's almost eleven thirty", "4 on the list"."""
    terms = [term for term in clause.terms if term.tag not in (Tag.PLAN, Tag.NOW)]
    if any(
        term.tag is Tag.COUNT and term.words.endswith(("list", "line", "queue", "ahead of me"))
        for term in terms
    ):
        return True
    if [term.words for term in terms[:1]] != ["it"] or len(terms) < 3 or terms[2].tag is not Tag.AMOUNT:
        return False
    amount = terms[2].value
    return not amount.currency and (
        amount.value <= 12 or (100 <= amount.value < 1300 and amount.value % 100 < 60)
    )


def read_second_thought(clauses: Sequence[Clause]) -> SecondThought | None:
    """ "Scratch that", "I meant 405", "405 not 450"."""
    if any(clause.has(Tag.REDO) and clause.happened and len(clause.terms) < 3 for clause in clauses):
        return SecondThought("redo")
    terms = [term for clause in clauses for term in clause.terms]
    cued = any(term.tag in (Tag.UNDO, Tag.CORRECTION) for term in terms) or terms[0].tag is Tag.NO
    amounts = [(clause, term) for clause in clauses for term in clause.terms if term.tag is Tag.AMOUNT]
    meant = [term for clause, term in amounts if not any(t.tag is Tag.NOT for t in clause.before(term)[-2:])]
    bare = all(
        term.tag in _AROUND_A_CORRECTION or term.words in ("said", "wait", "wrong", "number")
        for term in terms
    )
    if bare and (cued or len(amounts) == 2) and len(meant) == 1 and clauses[-1].mood != "question":
        return SecondThought("amount", meant[0].value)
    for clause in clauses:
        if (undo := clause.first(Tag.UNDO)) and clause.happened and not isinstance(clause.subject, Mention):
            after = clause.after(undo)
            if undo.words not in ("scratch", "forget it") or (
                not after and undo.words == "scratch" and not clause.before(undo)
            ):
                return SecondThought("undo")
    return None
