"""A model may write only what the player said. Each check returns the arguments that may stand, or raises."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from lyra.companion.dispatch import Outcome
from lyra.companion.identity import Who
from lyra.companion.questions import Request, Unsure, confirm
from lyra.companion.snapshot import Snapshot
from lyra.companion.talk.cues import cued
from lyra.companion.talk.evidence import Evidence, contains, words_of
from lyra.companion.talk.guard import amounts_in
from lyra.companion.tools.registry import all_tools
from lyra.errors import LyraError
from lyra.language.amounts import read_stakes
from lyra.language.messages.clauses import Clause
from lyra.language.messages.everyday import is_everyday
from lyra.language.messages.facts import Logistics, Observed
from lyra.language.messages.people import Mention
from lyra.language.messages.perceive import Perception
from lyra.language.messages.vocabulary import Tag
from lyra.language.tokens import tokenize
from lyra.poker.money import format_money, to_minor

Args = dict[str, Any]

_MONEY = {
    "log_stack": "your stack",
    "add_buyin": "a buy-in",
    "end_session": "your cash-out",
    "add_expense": "an expense",
    "add_jackpot": "a jackpot",
}
_ON_PEOPLE = ("add_read", "seat_players", "unseat_player", "name_villain", "update_table")
_LITTLE_WORDS = frozenset("a an the he she they is was to of in on with and his her 's".split())


class Repeat(Exception):
    """This turn has already written that."""


class Grounding:
    """`outcomes` is the turn's own list, so each write counts against those that follow."""

    def __init__(self, perception: Perception, snapshot: Snapshot, outcomes: Sequence[Outcome]) -> None:
        self._perception, self._snapshot, self._outcomes = perception, snapshot, outcomes
        self._evidence = Evidence(perception, snapshot)

    def check(self, request: Request) -> Request:
        """Raises Repeat, Unsure where the player's yes would settle it, or LyraError with the reason."""
        tool = request.tool
        done = any(outcome.ok and outcome.tool == tool for outcome in self._outcomes)
        if done and tool not in _ON_PEOPLE:
            raise Repeat
        checks: dict[str, Callable[[str, Args], Args]] = {
            **dict.fromkeys(_MONEY, self._money),
            **dict.fromkeys(("note", "scar_note", "confidence_bank"), self._dictated),
            **dict.fromkeys(("record_hand", "amend_hand"), self._hand),
            **dict.fromkeys(("start_session", "update_session"), self._session),
            **dict.fromkeys(("unseat_player", "name_villain", "update_table"), self._person),
            "add_read": self._read,
            "seat_players": self._seating,
            "link_villains": self._link,
        }
        args = {
            key: value
            for key, value in all_tools()[tool].validate(request.args).items()
            if key in request.args
        }
        try:
            if not self._evidence.stated:
                raise LyraError("the player only asked, planned or denied; that is no fact to save")
            return Request(tool, checks.get(tool, self._switch)(tool, args))
        except LyraError:
            if done:
                raise Repeat from None
            raise

    def _money(self, tool: str, args: Args) -> Args:
        minor = to_minor(args["amount"])
        spent = [o.args.get(key) for o in self._written() for key in ("amount", "buy_in")]
        if args["amount"] in spent:
            raise Repeat
        told = self._evidence.stacks if tool == "log_stack" else self._evidence.amounts
        found = [
            (clause, amount)
            for clause in self._evidence.unread
            if not isinstance(clause.subject, Mention) and not clause.has(Tag.CARDS, Tag.PLAY)
            for value, amount in told(clause)
            if value == minor
        ]
        if not found:
            raise LyraError(f"the player told no {args['amount']:g} of their own that is still to be saved")
        clause, amount = found[0]
        kept = {"amount": args["amount"]} | ({"currency": amount.currency} if amount.currency else {})
        if tool == "add_jackpot":
            kept.pop("currency", None)
        if args.get("busted") and cued("busted", self._evidence.stated):
            kept["busted"] = True
        if args.get("tip") and cued("tip", [clause]):
            kept["tip"] = True
        if args.get("note"):
            kept["note"] = args["note"] if contains(clause.text, args["note"]) else clause.text
        rivals = [other for other in _MONEY if other not in (tool, "log_stack") and cued(other, [clause])]
        if cued(tool, [clause]) and not rivals and clause.subject == "hero":
            return kept
        if self._written() or self._perception.all(Logistics):
            raise LyraError(f"the player did not say that this was {_MONEY[tool]}")
        session = self._snapshot.session
        currency = amount.currency or (session.currency if session else self._snapshot.settings.currency)
        raise Unsure(confirm(f"Log {format_money(minor, currency)} as {_MONEY[tool]}?", Request(tool, kept)))

    def _session(self, tool: str, args: Args) -> Args:
        clauses = self._evidence.unread
        text = self._perception.text
        starting = tool == "start_session"
        if starting and self._snapshot.playing and self._snapshot.playing.stakes:
            raise LyraError("a session is already open")
        kept = {key: args[key] for key in ("venue", "game", "stop_at") if contains(text, args.get(key) or "")}
        if stakes := args.get("stakes"):
            wanted = read_stakes(tokenize(stakes), 0)
            told = [
                term.value.blinds for clause in clauses for term in clause.terms if term.tag is Tag.STAKES
            ]
            if wanted is None or wanted.blinds not in told:
                raise LyraError(f"the player did not say that they are playing {stakes}")
            kept["stakes"] = stakes
        for key in ("buy_in", "stop_loss", "stop_loss_buy_ins", "hours", "break_minutes"):
            if key in args:
                kept[key] = self._number(args[key], clauses)
        if "on_break" in args:
            kept["on_break"] = args["on_break"]
        cues = {"start_session" if starting else _cue_for(key, value) for key, value in kept.items()}
        if (
            not kept
            or (starting and not {"stakes", "buy_in"} & set(kept))
            or not all(cued(cue, clauses) for cue in cues)
        ):
            raise LyraError("the player did not say that")
        return kept

    def _hand(self, tool: str, args: Args) -> Args:
        """The grammar reads the player's own words, and a model may only fill the gaps in that reading."""
        stated = self._evidence.stated
        recorded = any(outcome.result.hand for outcome in self._written())
        if recorded and tool == "record_hand":
            raise Repeat
        kept = {key: args[key] for key in ("cards", "board") if self._evidence.has_cards(args.get(key) or "")}
        if (result := args.get("outcome")) and cued(result, stated):
            kept["outcome"] = result
        if (position := args.get("position")) and contains(self._perception.text, position):
            kept["position"] = position
        net = args.get("net") or 0
        results = [
            c for c in stated if c.subject == "hero" and cued("net won" if net > 0 else "net lost", [c])
        ]
        if net and _says(net, results):
            kept["net"] = net
        if recorded:
            # Whose cards or seat they are is the grammar's to say; only the result may be added.
            return {key: kept[key] for key in ("board", "outcome", "net") if key in kept}
        if self._perception.first(Observed) or not any(c.has(Tag.CARDS) for c in self._evidence.unread):
            raise LyraError("the player told no hand of their own")
        if not cued(tool, stated):
            raise LyraError(
                "the player told no hand" if tool == "record_hand" else "the player corrected no hand"
            )
        return kept

    def _read(self, tool: str, args: Args) -> Args:
        who, clauses = self._who(args)
        about = [clause for clause in clauses if clause.subject != "hero" or not clause.explicit]
        label = set(words_of(f"{args.get('name', '')} {args.get('descriptor', '')}"))
        return who | {"note": self._wording(args["note"], about, besides=label)}

    def _person(self, tool: str, args: Args) -> Args:
        if args.get("hero_seat"):
            return {
                "hero_seat": self._number(
                    args["hero_seat"], [c for c in self._evidence.unread if c.has(Tag.SEAT)]
                )
            }
        who, clauses = self._who(args)
        if not cued(tool, self._evidence.unread if tool == "name_villain" else clauses):
            raise LyraError("the player did not say that of them")
        if name := args.get("new_name"):
            self._handle(name, self._evidence.unread)
            who["new_name"] = name
        return who | {key: self._number(args[key], clauses) for key in ("new_seat", "stack") if key in args}

    def _seating(self, tool: str, args: Args) -> Args:
        seated = {met.villain.label.lower() for met in self._snapshot.met if met.seated}
        players = [
            {"name": one} if isinstance(one, str) else one.model_dump(exclude_none=True)
            for one in args["players"]
        ]
        new = [one for one in players if str(Who.told(**one)).lower() not in seated]
        if not new:
            raise LyraError("they are already seated")
        if not cued(tool, self._evidence.unread):
            raise LyraError("the player did not say that anyone is at the table")
        return {"players": [self._who(one)[0] for one in new]}

    def _link(self, tool: str, args: Args) -> Args:
        one, other, same = args["one"], args.get("other"), args.get("same", True)
        if not other or not any(self._evidence.about(label, label, None) for label in (one, other)):
            raise LyraError("the player spoke of neither")
        known = [met.villain.label for met in self._snapshot.met]
        if not all(
            any(contains(text, label) for text in (self._perception.text, *known)) for label in (one, other)
        ):
            raise LyraError("the player did not name both")
        question = f"Are {one} and {other} {'the same person' if same else 'two different people'}?"
        raise Unsure(confirm(question, Request(tool, args)))

    def _dictated(self, tool: str, args: Args) -> Args:
        if self._written() or not cued(tool, self._evidence.stated):
            raise LyraError("the player did not ask for that")
        kept = {"text": self._wording(args["text"], self._perception.clauses)}
        return kept | {
            key: args[key] for key in ("verdict",) if contains(self._perception.text, args.get(key) or "")
        }

    def _switch(self, tool: str, args: Args) -> Args:
        """Tools that carry no fact of their own need the player to have asked for them."""
        cue = f"{tool} off" if args.get("on") is False else tool
        if not cued(cue, self._evidence.unread) or (tool == "undo_last" and self._written()):
            raise LyraError("the player did not ask for that")
        return args

    def _who(self, args: Args) -> tuple[Args, list[Clause]]:
        """Only those of the name, look and seat that were told, and the clauses about that person."""
        who = Who.told(args.get("name"), args.get("descriptor"), args.get("seat"))
        parts = {
            "name": self._evidence.about(who.name, None, None),
            "descriptor": self._evidence.about(None, who.descriptor, None),
            "seat": self._evidence.about(None, None, who.seat),
        }
        kept = {key: getattr(who, key) for key, clauses in parts.items() if clauses}
        if not kept:
            raise LyraError(f"the player said nothing of {who} that is still to be saved")
        clauses = parts[next(iter(kept))]
        if "name" in kept:
            self._handle(kept["name"], clauses)
        if any(
            str(o.args.get(key, "")).lower() == str(kept[key]).lower()
            for o in self._written()
            for key in kept
        ):
            raise Repeat
        return {key: value for key, value in kept.items() if parts[key][0] in clauses}, clauses

    def _handle(self, name: str, clauses: Iterable[Clause]) -> None:
        """An everyday word is a name only where it is known as one, or was typed as one."""
        if any(name.lower() == (met.villain.name or "").lower() for met in self._snapshot.met):
            return
        first = words_of(name)[:1]
        for clause in clauses:
            for at, token in enumerate(clause.tokens):
                named = [token.word] == first and token.word.isalpha() and contains(clause.text, name)
                if named and (
                    not is_everyday(token.word) or (at and token.text[0].isupper() and token.word != "i")
                ):
                    return
        raise LyraError(f"the player gave no one the name {name}")

    def _wording(self, note: str, clauses: Sequence[Clause], besides: Iterable[str] = ()) -> str:
        """The model's words where all are the player's; the player's own where it has paraphrased."""
        if not clauses:
            raise LyraError("the player said no such thing")
        last = [clause for clause in self._perception.clauses if clause.sentence == clauses[-1].sentence][-1]
        told = self._perception.text[clauses[0].tokens[0].start : last.tokens[-1].end]
        own = set(words_of(note)) - _LITTLE_WORDS - set(besides)
        new = own - set(words_of(told))
        if new == own or any(char.isdigit() for word in new for char in word):
            raise LyraError("the note must be in the player's own words")
        return note if contains(told, note) else told

    def _number(self, number: float, clauses: Iterable[Clause]) -> float:
        if not _says(number, clauses):
            raise LyraError(f"the player did not say {abs(number):g}")
        return number

    def _written(self) -> list[Outcome]:
        return [outcome for outcome in self._outcomes if outcome.wrote]


def _says(number: float, clauses: Iterable[Clause]) -> bool:
    return any(
        told.minor == to_minor(abs(number)) for clause in clauses for told in amounts_in(clause.tokens)
    )


def _cue_for(key: str, value: Any) -> str:
    if key == "on_break":
        return "break" if value else "back"
    return {"break_minutes": "break", "stakes": "moved", "game": "moved", "venue": "moved"}.get(key, "limit")
