"""How the player says they feel."""

from collections.abc import Sequence

from lyra.language.messages.clauses import Clause, any_of
from lyra.language.messages.facts import Feeling
from lyra.language.messages.people import Mention
from lyra.language.messages.vocabulary import FEELINGS, Tag, tags


def read_feeling(clauses: Sequence[Clause]) -> Feeling | None:
    """The most pressing feeling that the player owns."""
    felt = {
        tag
        for clause, following in zip(clauses, [*clauses[1:], None], strict=True)
        for tag in _felt(clause, following)
    }
    return next((Feeling(tag.name.lower()) for tag in FEELINGS if tag in felt), None)


def _felt(clause: Clause, following: Clause | None) -> set[Tag]:
    # "A sad little pile" is not how the player feels.
    named = {
        t.tag
        for t in clause.all(*FEELINGS)
        if t.tag is Tag.CHASING or not any_of(clause.before(t)[-1:], Tag.THE)
    }
    if isinstance(clause.subject, Mention) and not clause.has(Tag.OBJECT_ME, Tag.MY):
        return set()
    if not named:
        return {Tag.FEEL} if _is_in_a_state(clause) else set()
    # "Rent" is a worry only beside money or the game; "I have a mortgage" is small talk.
    if Tag.CHASING in named and len(clause.all(Tag.CHASING)[0].tokens) == 1 and not _is_at_stake(clause):
        named.remove(Tag.CHASING)
    if clause.mood in ("past", "supposed"):
        return named & {Tag.DESPAIR, Tag.CHASING}
    if clause.mood == "negated":  # "I'm not tilted" is still about the player's head
        return named & {Tag.DESPAIR} | ({Tag.FEEL} if named else set())
    an_opinion = clause.terms[-1].tag is Tag.FEEL and following is not None and following.subject != "hero"
    return named - {Tag.FEEL} if an_opinion else named


def _is_in_a_state(clause: Clause) -> bool:
    """ "I'm stuck", or "I'm" and a word in -ed that is not in the vocabulary."""
    terms = [term for term in clause.terms if term.tag is not Tag.NOW]
    if [term.words for term in terms[:2]] != ["i", "am"] or len(terms) > 4:
        return False
    return terms[-1].words == "stuck" or (terms[-1].tag is Tag.WORD and terms[-1].words.endswith("ed"))


def _is_at_stake(clause: Clause) -> bool:
    chips = clause.has(*tags("ACT REBUY ADD_ON BUY_IN DOWN BUST PLAN WAS IS LINK"))
    return chips or clause.says(("money",))
