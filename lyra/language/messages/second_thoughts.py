"""Taking something back: "scratch that", "I meant 405", "405 not 450"."""

from collections.abc import Sequence

from lyra.language.amounts import Amount
from lyra.language.messages import words
from lyra.language.messages.clauses import Clause, any_of
from lyra.language.messages.facts import SecondThought
from lyra.language.messages.vocabulary import Tag, tags

_AROUND_A_FIGURE = tags("UNDO CORRECTION NO NOT THING IS WAS ME THE LINK AMOUNT REQUEST")


def read_second_thought(clauses: Sequence[Clause]) -> SecondThought | None:
    if meant := _figure_meant(clauses):
        return SecondThought("amount", meant)
    for clause in clauses:
        cue = clause.first(Tag.UNDO, Tag.REDO)
        if cue is None or not clause.happened or clause.villain:
            continue
        alone = clause.tags <= {cue.tag, Tag.REQUEST, Tag.NO}
        # "Forget it" is as often a sigh, and "scratch" an itch.
        if cue.words != "forget it" and (alone or (cue.tag is Tag.UNDO and cue.words != "scratch")):
            return SecondThought(
                "redo" if cue.tag is Tag.REDO else "undo" if cue.words.startswith("undo") else "scratch"
            )
    return None


def _figure_meant(clauses: Sequence[Clause]) -> Amount | None:
    """The right figure, in a message that holds nothing but a correction of one."""
    terms = [term for clause in clauses for term in clause.terms]
    if clauses[-1].mood == "question" or not all(
        t.tag in _AROUND_A_FIGURE or t.words in words.OF_A_SLIP for t in terms
    ):
        return None
    figures = [
        (term.value, any_of(clause.before(term)[-2:], Tag.NOT))
        for clause in clauses
        for term in clause.all(Tag.AMOUNT)
    ]
    meant: list[Amount] = [amount for amount, denied in figures if not denied]
    cued = any_of(terms, Tag.UNDO, Tag.CORRECTION) or terms[0].tag is Tag.NO or len(figures) == 2
    return meant[0] if cued and len(meant) == 1 else None
