"""Asking for a ritual or a note."""

from collections.abc import Iterator, Sequence

from lyra.language.messages import words
from lyra.language.messages.clauses import Clause, any_of
from lyra.language.messages.facts import Ritual
from lyra.language.messages.terms import Term
from lyra.language.messages.vocabulary import Tag, tags


def read_switches(clause: Clause) -> Iterator[Ritual]:
    """The rituals that need no words of their own: the reset, and alligator blood."""
    if clause.villain or clause.has(Tag.WAS) or clause.has(Tag.OUTSIDER) or clause.says(("they",)):
        return
    # Unlike a rebuy, a ritual that is wanted is one that is asked for.
    wanted = clause.happened or (
        clause.mood == "plan" and not clause.has(Tag.LATER, Tag.HEDGE) and not clause.says(words.UNDECIDED)
    )
    about_something_else = clause.has(Tag.BONUS, Tag.WAITING) or clause.says({*words.ABOUT_A_RESET, "resets"})
    if clause.has(Tag.RESET) and wanted and not about_something_else:
        yield Ritual("reset")
    off = clause.says(words.OFF)
    if clause.has(Tag.GATOR) and clause.text != "🐊" and (wanted or (off and clause.mood == "negated")):
        yield Ritual("gator", on=not off)


def read_dictated(text: str, clauses: Sequence[Clause]) -> tuple[int, Ritual] | None:
    """A scar note, an entry for the confidence bank or a plain note, and the index of its clause."""
    for index, clause in enumerate(clauses):
        cue = clause.first(Tag.SCAR, Tag.BANK, Tag.NOTE)
        if (
            cue is None
            or not _is_asked_for(clause, cue)
            or (cue.tag is Tag.NOTE and not clause.happened and index)
        ):
            continue
        rest, after_colon = _dictation(text[cue.tokens[-1].end :])
        if cue.tag is Tag.NOTE:
            return (index, Ritual("note", rest)) if rest else None
        # In "put that river bet in the bank", what is to be kept came before the cue.
        leads = index == 0 and len(clause.before(cue, skipping=(Tag.THE, Tag.LINK, Tag.MY, Tag.REQUEST))) < 2
        kept = rest if rest and (after_colon or (leads and " " in rest)) else text.strip()
        return index, Ritual("confidence", kept) if cue.tag is Tag.BANK else Ritual(
            "scar", kept, _verdict(clauses)
        )
    return None


def _dictation(rest: str) -> tuple[str, bool]:
    lead, colon, listed = rest.partition(":")
    introduced = bool(colon) and len(lead.split()) < 4 and not lead[-1:].isdigit()
    return (listed if introduced else rest).strip(" :,.-—\n"), introduced


def _is_asked_for(clause: Clause, cue: Term) -> bool:
    before = clause.before(cue)
    if clause.mood == "question" or any_of(before, Tag.NOT, Tag.IF, Tag.HEDGE):
        return False
    if any(term.words in (*words.UNDECIDED, "show me") for term in before):
        return False
    if cue.words in ("note", "scar", "banked"):  # "the guy with the scar", "a £20 note"
        return not clause.before(cue, skipping=tags("REQUEST THE WORD ADD_ON IS"))
    return not (cue.words.endswith("the bank") and clause.has(Tag.TRAVEL, Tag.AMOUNT))


def _verdict(clauses: Sequence[Clause]) -> str | None:
    """The last verdict that the player stands by: "not a cooler, a punt"."""
    verdict = None
    for clause in clauses:
        for token in clause.tokens:
            if token.word in ("not", "no"):
                break
            verdict = words.VERDICTS.get(token.word, verdict)
    return verdict
