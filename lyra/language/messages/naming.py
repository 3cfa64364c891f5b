"""Who is who: a name for a face, and whether two files are one person."""

from collections.abc import Sequence

from lyra.language import looks
from lyra.language.messages import words
from lyra.language.messages.clauses import Clause, any_of, leads_with
from lyra.language.messages.facts import Identity, Naming, Seating
from lyra.language.messages.people import PRONOUNS, Mention, could_be_handle
from lyra.language.messages.roster import companions
from lyra.language.messages.terms import Term, typed
from lyra.language.messages.vocabulary import VERBS, Tag, tags

_NEVER_NAMES = tags("THE LINK AT NOT MY OBJECT_ME WAITING ME THING OUTSIDER WE")


def read_newcomer(text: str, clause: Clause) -> Seating | None:
    """ "New player Hugo", "somebody named Dee sat down", "a new one in Frank's seat, her name is Nadia"."""
    cue = clause.first(Tag.NAMED) or next((term for term in clause.terms[:1] if term.tag is Tag.PERSON), None)
    if cue is None or not clause.happened or clause.has(Tag.TRAVEL, Tag.OUTSIDER):
        return None
    before = [term for term in clause.terms if term.at <= cue.at]
    look: Mention = next((t.value for t in before if t.tag is Tag.PERSON and t.value.descriptor), Mention())
    if look.descriptor and not looks.is_new(look.descriptor):
        return None  # "the new guy is called Hugo" is seated already
    new = any(token.word == "new" for term in before for token in term.tokens)
    if not (new or (cue.tag is Tag.NAMED and (look.descriptor or clause.has(Tag.SIT, Tag.ARRIVED)))):
        return None
    after = [term for term in clause.after(cue) if term.words not in (":", "of")]
    if not (name := _name(after, sure=cue.tag is Tag.NAMED)) or clause.has(Tag.PLAY, Tag.ACT):
        return None
    dressed = looks.read_look(look.descriptor or "").things
    seat = clause.first(Tag.SEAT)
    return Seating((Mention(typed(text, name), look.descriptor if dressed else None, seat and seat.value),))


def read_naming(text: str, clauses: Sequence[Clause], index: int) -> Naming | None:
    """ "The visor lady is named Lorraine", "Rolex = Armand", "Mike is the guy in the red cap"."""
    clause = clauses[index]
    if clause.mood in ("question", "negated", "plan") or clause.has(Tag.IF, Tag.SAME, Tag.DIFFERENT):
        return None
    cue = clause.first(Tag.NAMED) or next(
        (term for term in clause.terms if term.words in ("=", "is", "'s")), None
    )
    described = any(term.value.descriptor for other in clauses[:index] for term in other.all(Tag.PERSON))
    introduced = described and clause.terms[-1].is_rare and clause.terms[-1].is_capitalised
    if cue is None or (who := _who(clause, cue, introduced=introduced)) is None:
        return None
    after = [term for term in clause.after(cue, skipping=(Tag.CORRECTION, Tag.NOW)) if term.words != ":"]
    if cue.tag is Tag.NAMED and not after and index + 1 < len(clauses):  # "he has a name, it's Anders"
        after = [term for term in clauses[index + 1].terms if term.words not in ("it", "is", "'s")]
        return Naming(who, typed(text, after)) if after and _name(after, sure=False) else None
    if who.name and cue.tag is not Tag.NAMED and not clause.has(Tag.CORRECTION):
        look = after[0].value if len(after) == 1 and after[0].tag is Tag.PERSON else Mention()
        particular = not looks.is_new(look.descriptor) and any(
            looks.is_thing(token.word) for token in clause.tokens
        )
        return Naming(look, who.name) if look.descriptor and particular else None
    name = _name(after, sure=cue.tag is Tag.NAMED or cue.words == "=")
    return Naming(who, typed(text, name)) if name else None


def _who(clause: Clause, cue: Term, *, introduced: bool) -> Mention | None:
    """`introduced`: the message has described someone, so "she is Annika" names them."""
    before = clause.before(cue)
    if cue.words == "name" and not any_of([term for term in before if term.words != ":"][-1:], Tag.PERSON):
        return None  # "that's where the name comes from"
    if term := next((term for term in before if term.tag in (Tag.PERSON, Tag.SEAT)), None):
        if term.tag is Tag.PERSON and term.value.name and any_of(clause.before(term)[-1:], Tag.LINK):
            return None  # "next to Frank is called Dee" does not rename Frank
        who: Mention = term.value if term.tag is Tag.PERSON else Mention(seat=term.value)
        # After a mere "is", a thing is not taken for its wearer: "the jacket is obligatory".
        a_thing = (
            who.descriptor
            and not who.known
            and all(t.word == "the" or looks.is_look_word(t.word) for t in term.tokens)
        )
        return (
            who
            if cue.tag is Tag.NAMED or not (a_thing or (who.pronoun is not None and not introduced))
            else None
        )
    if cue.tag is not Tag.NAMED or clause.has(Tag.MY, Tag.OUTSIDER, Tag.TRAVEL):
        return None
    if isinstance(clause.subject, Mention):
        return clause.subject
    return Mention(pronoun="") if clause.subject == "hero" or cue.tokens[0].word in PRONOUNS else None


def _name(terms: list[Term], *, sure: bool) -> list[Term]:
    """The terms that spell a name. After a mere "is", they must end the clause and look like one."""
    if not terms or terms[0].tag in _NEVER_NAMES or not could_be_handle(terms[0].tokens[0]):
        return []
    name = terms[:1]
    for term in terms[1:3]:
        if not (term.tokens[0].joined or name[-1].words in words.NICKNAMES or term.is_capitalised):
            break
        name.append(term)
    last = name[-1]
    if last.tag is Tag.PERSON:
        return name if last.value.name else []
    a_state = len(last.words) > 5 and last.words.endswith(("ing", "ed", "ous", "ive", "ory", "ish", "less"))
    return (
        name if sure or (name == terms and (name[0].is_capitalised or (last.is_rare and not a_state))) else []
    )


def read_identity(text: str, clauses: Sequence[Clause], index: int) -> Identity | None:
    """ "Mike and the beard are the same guy", "that's a different Mike"."""
    clause = clauses[index]
    cue = clause.first(Tag.SAME, Tag.DIFFERENT)
    if (
        cue is None
        or clause.mood in ("question", "supposed", "plan")
        or clause.has(Tag.HEDGE, Tag.PLAY, Tag.ACT)
    ):
        return None
    terms = clause.terms
    if cue.words in ("merge", "link") and index + 1 < len(clauses) and not clauses[index + 1].has(*VERBS):
        terms = terms + clauses[index + 1].terms
    named = [
        term.value or Mention(name=typed(text, [term]))
        for term in terms
        if term.tag is Tag.PERSON or term.is_rare
    ]
    people = [person for person in [*companions(clauses, index), *named] if person.pronoun is None]
    same = cue.tag is Tag.SAME and not clause.has(Tag.NOT)
    if len(people) == 2 and cue.words not in ("same", "different"):
        return Identity(people[0], people[1], same)
    if len(people) == 1 and people[0].name and not same and leads_with(clause.after(cue), Tag.PERSON):
        return Identity(people[0], None, same)
    return None
