"""A list of players, with or without commas: "ace benny big sal and some guy w a neck pillow"."""

from collections.abc import Iterator, Sequence

from lyra.language import looks
from lyra.language.messages.clauses import Clause
from lyra.language.messages.everyday import is_everyday
from lyra.language.messages.people import Mention, could_be_handle
from lyra.language.messages.terms import HANDLE_WORDS, Term, is_nickname
from lyra.language.messages.vocabulary import VERBS, Tag
from lyra.language.tokens import Token

# Cues that are as often followed by an opinion: "table is soft".
_UNSURE = (
    "table is",
    "table 's",
    "tables",
    "table has",
    "new table is",
    "new table 's",
    "new table has",
    "new table",
)
_AROUND_NAMES = (
    Tag.LINK,
    Tag.AT,
    Tag.THE,
    Tag.MY,
    Tag.AMOUNT,
    Tag.COUNT,
    Tag.NOW,
    Tag.OBJECT_ME,
    Tag.LINEUP,
    Tag.BEHIND,
    Tag.SEAT_VERB,
    Tag.REQUEST,
)


def find_lineup(text: str, clauses: Sequence[Clause], index: int) -> tuple[tuple[Mention, ...], int] | None:
    """The players that a clause starts to list, and the index of the clause after the list."""
    clause = clauses[index]
    if (
        isinstance(clause.subject, Mention)
        and clause.terms[0].tag is Tag.PERSON
        and not clause.has(Tag.LINEUP)
    ) or clause.mood in ("question", "supposed", "past", "plan"):
        return None
    for cue in clause.terms:
        before = [term for term in clause.before(cue) if term.tag not in (Tag.REQUEST, Tag.YES, Tag.NOW)]
        there = cue.tag is Tag.IS and [term.words for term in before] == ["there"]
        command = (cue.tag is Tag.SEAT_VERB or cue.words in ("add", "seated")) and not before
        has = cue.tag is Tag.HAVE and all(term.tag in (Tag.ME, Tag.HAVE, Tag.WE) for term in before)
        if clause.has(Tag.NOT) and any(term.tag is Tag.NOT for term in before):
            return None
        if cue.tag is Tag.LINEUP or cue.words == "new table" or there or command or has:
            sure = not (there or has or cue.words in (*_UNSURE, "add", "we have"))
            found = read_lineup(text, clauses, index, cue, sure=sure)
            described = (
                found and (there or cue.words == "add") and all(person.descriptor for person in found[0])
            )
            if found and (
                sure
                or described
                or len(found[0]) > (2 if has else 1)
                or (cue.words == "add" and found[0][0].name and found[0][0].name.istitle())
            ):
                return found
    return _seats_in_order(text, clauses, index)


def read_lineup(
    text: str, clauses: Sequence[Clause], index: int, cue: Term, *, sure: bool
) -> tuple[tuple[Mention, ...], int] | None:
    items: list[tuple[Clause, list[Term]]] = [(clauses[index], _past_preamble(clauses[index].after(cue)))]
    end = index + 1
    for clause in clauses[end:]:
        empty_so_far = not any(terms for _, terms in items)
        if clause.sentence != clauses[index].sentence and not (empty_so_far or _is_bare_item(clause)):
            break
        terms = clause.terms
        if cue_again := next(
            (t for t in terms if t.tag is Tag.LINEUP or (t.words == ":" and empty_so_far)), None
        ):
            terms = clause.after(cue_again) if empty_so_far else terms
        elif clause.has(Tag.ME) and clause.has(Tag.HAVE) and empty_so_far:
            terms = [term for term in terms if term.tag not in (Tag.ME, Tag.HAVE)]
        elif clause.has(Tag.ME, Tag.WH, Tag.WE, Tag.THING) or (
            any(t.tag in VERBS for t in terms[1:]) and not _is_seated(clause)
        ):
            if not (empty_so_far or clause.terms[0].tag is Tag.WH):
                break
            terms = []
        items.append((clause, terms))
        end += 1
    commas = any(clause.opener and clause.opener.words == "," for clause, _ in items[1:])
    people: list[Mention] = []
    for clause, terms in items:
        for person in _people(text, clause, terms, whole=commas, sure=sure):
            if person is None:
                return (tuple(people), end) if len(people) > (0 if sure else 1) else None
            if person.name or person.descriptor:
                people.append(person)
            elif people and people[-1].seat is None:  # "Mike (s3)"
                people[-1] = people[-1]._replace(seat=person.seat)
    return (tuple(people), end) if people else None


def _seats_in_order(
    text: str, clauses: Sequence[Clause], index: int
) -> tuple[tuple[Mention, ...], int] | None:
    """ "Seat 1 Mike, seat 2 is Jo" needs no other cue."""
    first = clauses[index].terms[0]
    seat = (
        first.value
        if first.tag is Tag.SEAT
        else first.value.seat
        if first.tag is Tag.PERSON and not (first.value.name or first.value.descriptor)
        else None
    )
    if (
        seat is None
        or len(clauses[index].terms) > 4
        or clauses[index].has(Tag.PLAY, Tag.ACT, Tag.TRAIT, Tag.NOW, Tag.COUNT)
    ):
        return None
    terms = [
        first._replace(tag=Tag.SEAT, value=seat),
        *(t for t in clauses[index].terms[1:] if t.tag is not Tag.IS),
    ]
    people = list(_people(text, clauses[index], terms, whole=True, sure=False))
    person = people[0] if len(people) == 1 else None
    return ((person,), index + 1) if person and (person.name or person.descriptor) else None


def _past_preamble(terms: list[Term]) -> list[Term]:
    """What follows "… are" or a colon, if the cue is followed by more words before the list."""
    for index, term in enumerate(terms[:8]):
        if term.words in (":", "are", "is") and not any(other.tag is Tag.PERSON for other in terms[:index]):
            return terms[index + 1 :]
    return [] if terms and terms[0].words in ("whose", "who") else terms


def _is_bare_item(clause: Clause) -> bool:
    """A name on a line of its own."""
    return (
        len(clause.terms) < 4
        and clause.mood == "fact"
        and all(
            term.tag in (Tag.PERSON, Tag.SEAT) or (term.tag is Tag.WORD and not is_everyday(term.words))
            for term in clause.terms
        )
    )


def _is_seated(clause: Clause) -> bool:
    return clause.has(Tag.SEAT) and not clause.has(Tag.PLAY, Tag.ACT, Tag.LEFT)


def _people(
    text: str, clause: Clause, terms: list[Term], *, whole: bool, sure: bool
) -> Iterator[Mention | None]:
    """The people in one stretch of a list, then None if it turns out to be no list. `whole`: commas part them."""
    offset = clause.terms[0].start
    found: list[Mention] = []
    run: list[Token] = []
    seat: int | None = None
    trailing = False  # in "Mike on my left", nothing after "on" is a name

    def flush() -> None:
        found.extend(_split_run(text, run, whole=whole))
        run.clear()

    for term in terms:
        tokens = clause.tokens[term.start - offset : term.end - offset]
        if term.tag is Tag.SEAT:
            flush()
            if found and found[-1].seat is None and seat is None:
                found[-1] = found[-1]._replace(seat=term.value)
            else:
                seat = term.value
            trailing = False
        elif term.tag is Tag.PERSON and term.value.descriptor:
            flush()
            found.append(term.value)
        elif _is_name(term, tokens, sure=sure, alone=whole and len(terms) == 1) and not trailing:
            run.extend(tokens)
        elif term.tag in _AROUND_NAMES or term.tag is Tag.IS or trailing:
            flush()
            trailing = trailing or (bool(found) and term.tag in (Tag.LINK, Tag.AT))
        else:
            flush()
            yield from found
            yield None
            return
    flush()
    if seat is not None:
        found[-1:] = [(found[-1] if found else Mention())._replace(seat=seat)]
    yield from found


def _is_name(term: Term, tokens: Sequence[Token], *, sure: bool, alone: bool) -> bool:
    token = tokens[0]
    if not all(map(could_be_handle, tokens)) or token.word == "i":
        return False
    if term.tag is Tag.PERSON:
        return term.value.pronoun is None
    if token.text[0].isupper() and term.tag not in (Tag.THE, Tag.MY, Tag.LINK):
        return True
    if token.word in HANDLE_WORDS or is_nickname(token.word) or looks.is_look_word(token.word):
        return True
    return term.tag is Tag.WORD and (not is_everyday(token.word) or (sure and alone))


def _split_run(text: str, run: list[Token], *, whole: bool) -> Iterator[Mention]:
    """One person where commas part the list; else one a word, but for "big sal", "Mike T" and "red cap"."""
    start = 0
    for index, token in enumerate(run):
        following = run[index + 1] if index + 1 < len(run) else None
        leads = is_nickname(token.word) or (looks.is_look_word(token.word) and not looks.is_thing(token.word))
        if following and (leads or following.joined or len(following.word) == 1 or (whole and len(run) < 4)):
            continue
        words = text[run[start].start : token.end]
        if looks.is_thing(token.word):
            yield Mention(descriptor=words)
        elif not (leads and words.islower() and is_everyday(token.word)):
            yield Mention(name=words)
        start = index + 1
