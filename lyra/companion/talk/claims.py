"""Whether a sentence says that something went into the record, and what."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from lyra.language.lexicon import Lexicon
from lyra.language.tokens import Token

Verb = Literal["recorded", "changed", "recording", "changing", "record", "change"]

# Verbs of recording mean nothing else at a poker table. Verbs of change do: a fold saves a bet.
_VERBS: Lexicon[Verb] = Lexicon(
    {
        "recorded": """logged|recorded|noted|jotted|filed|stored|documented|registered|archived|tracked
            memorised|memorized|persisted|catalogued|cataloged|journaled|pencilled|penciled|inputted|unseated
            wrote|written it|that|this? down, made|taken|took|left|added|got a? mental|quick? note""",
        "recording": """logging|recording|noting|jotting|filing|storing, making a note
            writing it|that|this down""",
        "record": """log|record|note|jot|file|store|remember|track, make a note, write it|that|this down
            keep it|that|this on file|record, keep track""",
        "changed": """saved|added|updated|cleared|removed|deleted|erased|wiped|marked|seated|merged|linked
            renamed|started|opened|closed|ended|set|reset|changed|corrected|amended|fixed|undone|undid|reverted
            scratched|banked|booked|captured|entered|adjusted|activated|deactivated|enabled|tagged|flagged
            counted|tallied|applied|confirmed|processed|committed|created|emptied|synced|combined|appended
            inserted|bumped|refreshed|named|dropped|included|written|wrote|reversed|accounted
            turned|switched it? on|off, locked it|that? in, cashed you out, taken|took him|her|them off""",
        "changing": """saving|adding|updating|clearing|removing|deleting|marking|seating|merging|linking
            starting|closing|undoing|wiping""",
        "change": "save|add|update|clear|remove|delete|mark|seat|merge|link|undo|wipe|rename|amend",
    }
)
_IDIOMS = Lexicon(
    {
        True: """✓|✔|✅|☑|📝|💾, consider it|that|this done|handled, taken|took care of
            got|have it|that|this|you|him|her|them|everything all? down, put it|that|this|you|him|her down
            not forget that|it|this, committed it|that|this? to memory, in the books, on the books
            will keep a note, duly noted, note taken|made, up to date now, now up to date"""
    }
)
_ALONE = Lexicon(
    {
        True: """all? done now?, all set|sorted, sorted|handled|success, will do, done and dusted|done
            that|it|everything 's|is all? done|in|sorted|handled|gone|down now?, you are all set"""
    }
)
_BOOKS = "file|files|record|records|log|logs|notes|book|ledger|system|database|roster|profile|tracker|memory"
_INTO = "in|into|on|onto|to|off|from"
_PLACES = Lexicon(
    {
        True: f"""on file|record, {_INTO} the|his|her|their|your|my {_BOOKS}, 's {_BOOKS}
            {_INTO} the|your confidence bank"""
    }
)
_MONEY = ("start_session", "add_buyin")
_ROSTER = ("seat_players", "unseat_player", "clear_table", "update_table")
# A word, and the tools that could make a claim about it true.
_TOPICS = Lexicon(
    {
        ("log_stack", "end_session", "update_table", *_MONEY): "stack|chips|balance|total|count|net",
        _MONEY: "rebuy|buyin|reload|topup|addon, buy|re in|buy, top up|off, add on",
        ("start_session", "end_session", "update_session"): "session|stakes|break",
        ("end_session",): "cashout, cash|cashed you? out",
        ("add_expense",): "expense|tip|dinner|meal|food",
        ("record_hand", "amend_hand"): "hand|hands",
        ("add_read",): "read|reads|tendency|profile|file",
        ("add_read", "note", "scar_note", "confidence_bank"): "note|notes",
        _ROSTER: "table|roster|lineup|seat|seats|players",
        ("seat_players", "update_table"): "seated|seating",
        ("clear_table",): "cleared|clearing|clear|wiped|emptied|empty",
        ("unseat_player", "clear_table", "undo_last"): "removed|removing|unseated|deleted|erased",
        ("link_villains",): "merged|merging|linked|linking|combined",
        ("name_villain",): "renamed|named|name",
        ("undo_last",): "undone|undid|undoing|reverted|scratched|reversed",
        ("scar_note",): "scar, scar note",
        ("confidence_bank",): "banked, confidence bank",
        ("alligator_blood",): "alligator|gator, alligator blood",
        ("reset_ritual", "clear_table"): "reset|ritual",
    }
)

_BE = set("is are am was were 's be been being got gets get".split())
_BETWEEN = _BE | set(
    """have has had just now already also all both successfully safely duly officially properly definitely
    hereby indeed went gone go ahead and then actually finally not never will going to let sure make did
    can could should would might may must do does * yet get""".split()
)
_UNREAL = set("not never can could should would might may must nothing none no neither".split())
_SUPPOSING = set("if once unless until whether before want shall".split())
_BEFORE_A_NOUN = set("the a an your his her their my as worth of from with on no any".split())
_OTHERS = set("you you've you'd you'll he she they who villain".split())
_THINGS = set("it that this everything those these them all both entry info details changes update".split())
_LONG_AGO = set("earlier yesterday previously ago".split())
_BREAKS = {*",;:()—-.!|", "\n", "...", "but", "because", "though", "while", "so"}


class Claim(NamedTuple):
    tokens: Sequence[Token]  # its clause
    kind: Literal["write", "state", "past"]  # "I logged it", "your stack is now 500", "I noted that earlier"


def claims_in(sentence: Sequence[Token]) -> list[Claim]:
    found = []
    for clause in _clauses(sentence):
        words = [token.word for token in clause]
        if _says_written(clause, words):
            found.append(Claim(clause, "past" if _LONG_AGO & set(words) else "write"))
        elif _says_changed(clause, words):
            found.append(Claim(clause, "state"))
    return found


def topics_in(tokens: Sequence[Token]) -> Iterator[tuple[str, ...]]:
    """For each thing named, the tools that could have written it."""
    at = 0
    while at < len(tokens):
        tools, at = _TOPICS.match(tokens, at) or ((), at + 1)
        if tools:
            yield tools


def _clauses(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    clause: list[Token] = []
    for token in tokens:
        if token.word in _BREAKS:
            yield clause
            clause = []
        elif token.is_word or token.word == "?" or _IDIOMS.match([token], 0):
            clause.append(token)
    yield clause


def _says_written(clause: list[Token], words: list[str]) -> bool:
    if (alone := _ALONE.match(clause, 0)) and alone[1] == len(clause):
        return True
    for at in range(len(clause)):
        if _SUPPOSING & set(words[:at]):
            return False
        if _IDIOMS.match(clause, at) and not _UNREAL & set(words[max(0, at - 3) : at]):
            return True
        if _PLACES.match(clause, at) and _lands_there(clause[:at], words):
            return True
        if (verb := _VERBS.match(clause, at)) and _is_asserted(clause, words, at, *verb):
            return True
    return False


def _lands_there(before: list[Token], words: list[str]) -> bool:
    """Tells "that's in his file now" from "he has three reads on file"."""
    lead = {token.word for token in before}
    if lead & _UNREAL or "?" in words:
        return False
    moving = lead & {"put", "putting", "goes", "going", "went", "popped", "stuck"}
    named = lead & _THINGS or any(topics_in(before))
    return bool(not before or moving or "now" in words or (named and len(before) <= 4 and "has" not in lead))


def _is_asserted(clause: list[Token], words: list[str], at: int, verb: Verb, end: int) -> bool:
    start = at
    while start and words[start - 1] in _BETWEEN:
        start -= 1
    between, subject = set(words[start:at]), words[start - 1] if start else ""
    after = words[end:]
    if _UNREAL & {subject, words[0], *between} or after[:1] == ["nothing"]:
        return False
    if "?" in words and words[0] in _BE | {"have", "has", "did", "do"}:
        return False
    mine = subject in ("i", "we", "me", "lyra")
    named = any(topics_in(clause[:at])) or any(topics_in(clause[end:]))
    if verb in ("record", "change"):
        promised = mine and bool(between & {"will", "going", "let", "did"})
        return promised and (
            verb == "record" or named or bool(_THINGS & set(after[:1])) or _is_name(clause, end)
        )
    if subject in _BEFORE_A_NOUN and not between - {"and"}:
        return False
    passive = bool(between & _BE)
    if subject in _OTHERS and not passive:
        return False
    if verb in ("recording", "changing"):  # "Adding that now", but not "Adding a barrel is better"
        if mine or not subject:
            return not _BE & set(after) and (verb == "recording" or named or len(after) <= 3)
        return False
    if verb == "recorded" or mine:
        return True
    if after[:1] in (["you"], ["up"]):  # "that saved you a bet", "your stack is set up to shove"
        return False
    if not subject:
        return len(after) <= 3 or named or after[0] in _THINGS
    ours = subject in _THINGS or any(topics_in(clause[:start])) or any(map(str.isdigit, subject))
    if words[at] in (
        "opened",
        "started",
        "ended",
        "closed",
        "set",
        "changed",
        "committed",
        "seated",
        "dropped",
    ):
        # These also tell what a player did, so only the record itself will do for a subject.
        return subject in ("session", "stack", "name") or (
            not after and _is_name(clause, start - 1) and passive
        )
    return (
        passive or not after or (ours and after[0] in ("to", "at", "for", "as", "on", "in", "with", "from"))
    )


def _is_name(clause: list[Token], at: int) -> bool:
    return at < len(clause) and clause[at].text[0].isupper()


def _says_changed(clause: list[Token], words: list[str]) -> bool:
    """As in "your stack is now 500", "the table is empty" and "alligator blood is on"."""
    if "?" in words or (_UNREAL | _SUPPOSING) & set(words):
        return False
    for at in range(len(clause)):
        if topic := _TOPICS.match(clause, at):
            rest = words[topic[1] :]
            told = [word for word in rest if word not in _BE and word != "now"]
            if "record_hand" in topic[0] or not rest or rest[0] not in _BE | {"now"}:
                continue
            if told in (["on"], ["off"], ["in"], ["empty"], ["clear"], ["open"], ["live"], ["active"]):
                return True
            if "now" in rest[:2] and any(map(str.isdigit, "".join(told[:3]))):
                return True
    return False
