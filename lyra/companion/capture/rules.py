"""The rules: each fact to its call."""

from typing import Any

from lyra.companion.capture.answers import take_answer
from lyra.companion.capture.money import Purse, correct_amount
from lyra.companion.capture.plan import Plan, make_request
from lyra.companion.questions import Ask, Request
from lyra.companion.snapshot import Snapshot
from lyra.companion.tools.registry import all_tools
from lyra.companion.wording import day, session_name
from lyra.language.looks import read_look
from lyra.language.messages import facts
from lyra.language.messages.people import Mention
from lyra.language.messages.perceive import Perception
from lyra.poker.money import to_major

_LOOKUPS = {
    "state": "session_state",
    "spot": "analyze_spot",
    "mode": "set_mode",
    "bank": "past_notes",
    "leaks": "leaks",
    "recap": "recap",
}
_LOOKUPS_IN_WORDS = {
    "stats": ("stats", "question"),
    "hands": ("find_hands", "query"),
    "review": ("review_hand", "assume"),
}


def capture(perception: Perception, snapshot: Snapshot) -> Plan:
    plan = take_answer(perception, snapshot) or Plan()
    if plan.answers and not any(
        isinstance(fact, facts.Observed | facts.ToldHand) for fact in perception.facts
    ):
        return plan
    purse = Purse(plan, snapshot, perception)
    people = _People(plan, snapshot, perception)
    for fact in perception.facts:
        if isinstance(fact, facts.Money | facts.Sitting | facts.Apart | facts.Limit):
            purse.take(fact)
        elif isinstance(fact, facts.ToldHand):
            plan.call("amend_hand" if fact.amends else "record_hand", text=fact.text)
            purse.stale = purse.stale or (fact.hand.hero is not None and not fact.amends)
        elif not people.take(fact):
            _take_other(fact, plan, snapshot, perception)
    purse.settle()
    return _mind_open_session(plan, snapshot, perception)


def _take_other(fact: facts.Fact, plan: Plan, snapshot: Snapshot, perception: Perception) -> None:
    match fact:
        case facts.Ritual("reset"):
            plan.call("reset_ritual")
        case facts.Ritual("gator", on=on):
            plan.call("alligator_blood", on=on)
        case facts.Ritual("scar", text, verdict):
            plan.call("scar_note", text=text, verdict=verdict)
        case facts.Ritual(kind, text):
            plan.call("confidence_bank" if kind == "confidence" else "note", text=text)
        case facts.Logistics("break", minutes) if snapshot.playing:
            plan.call("update_session", on_break=True, break_minutes=minutes)
        case facts.Logistics("back") if snapshot.playing and snapshot.playing.break_since:
            plan.call("update_session", on_break=False)
        case facts.SecondThought("amount", amount) if amount:
            correct_amount(plan, snapshot, amount)
        case facts.SecondThought(kind):
            plan.call("undo_last" if kind == "undo" else "redo")
        case facts.Lookup(topic, args=args) if topic in _LOOKUPS:
            plan.call(_LOOKUPS[topic], **args or {})
        case facts.Lookup(topic) if topic in _LOOKUPS_IN_WORDS:
            tool, argument = _LOOKUPS_IN_WORDS[topic]
            plan.call(tool, **{argument: perception.text})
        case facts.Unclear():
            plan.unlogged = True


class _People:
    """Calls about other players. A pronoun means the last one spoken of, in this message or before it."""

    def __init__(self, plan: Plan, snapshot: Snapshot, perception: Perception) -> None:
        self.plan, self.snapshot, self.perception = plan, snapshot, perception

    def take(self, fact: facts.Fact) -> bool:
        plan = self.plan
        match fact:
            case facts.Observed(who, note):
                self._about(who, "add_read", "Who was that?", note=note)
            case facts.Leaving(who):
                self._about(who, "unseat_player", "Who left?")
            case facts.Naming(who, name):
                self._about(who, "name_villain", f"Which player is {name}?", new_name=name)
            case facts.Lookup("profile", who):
                self._about(who, "player_profile", "Who do you mean?")
            case facts.Seating(people):
                plan.call("seat_players", players=[self._who(person) for person in people])
            case facts.TableChange() if self._clears():
                plan.call("clear_table")
            case facts.Placing(None, seat) if self.snapshot.playing or plan.requests:
                plan.call("update_table", hero_seat=seat)
            case facts.Placing(Mention() as who, seat, stack) if (args := self._who(who)) and (
                who.known or not who.name or seat
            ):
                if stack is None or not stack.unit:
                    plan.call("update_table", **args, new_seat=seat, stack=stack and to_major(stack.minor))
            case facts.Identity(one, other, same):
                labels = [
                    person and (person.name or person.descriptor or f"seat {person.seat}")
                    for person in (one, other)
                ]
                plan.call("link_villains", one=labels[0], other=labels[1], same=same)
            case _:
                return False
        return True

    def _clears(self) -> bool:
        """A new table's line-up clears the old one, if that has not been done already."""
        return not self.perception.first(facts.Seating) or any(met.seated for met in self.snapshot.met)

    def _about(self, who: Mention | None, tool: str, question: str, **args: Any) -> None:
        if who and (person := self._who(who)):
            self.plan.call(tool, **person, **args)
        else:
            self.plan.wonder(Ask(question, "person", make_request(tool, **args)))

    def _who(self, who: Mention) -> dict[str, Any]:
        if who.pronoun is None:
            return make_request("", name=who.name, descriptor=who.descriptor, seat=who.seat).args
        earlier = [
            c.subject
            for c in self.perception.clauses
            if isinstance(c.subject, Mention) and c.subject.pronoun is None
        ]
        first_pronoun = next((i for i, c in enumerate(self.perception.clauses) if c.subject == who), 0)
        if before := [
            subject
            for subject in earlier
            if any(c.subject == subject for c in self.perception.clauses[:first_pronoun])
        ]:
            return self._who(before[-1])
        subject = self.snapshot.subject
        sex = subject and read_look(subject.descriptor or "").sex
        if subject is None or (sex and who.pronoun and sex != who.pronoun):
            return {}
        return {"name" if subject.name else "descriptor": subject.label, "villain_id": subject.id}


def _mind_open_session(plan: Plan, snapshot: Snapshot, perception: Perception) -> Plan:
    """A session left open overnight ends where it stopped. Today's facts do not extend it."""
    session = snapshot.session
    tools = [request.tool for request in plan.requests]
    if not (session and snapshot.left_open and perception.about_poker) or tools[:1] in (
        ["end_session"],
        ["undo_last"],
    ):
        return plan
    options: dict[str, list[Request]] = {}
    if any(all_tools()[tool].kind != "lookup" for tool in tools):
        options = {"still playing": [Request("undo_last", {}), *plan.requests]}
        plan.requests = [Request("update_session", {"left_open": True}), *plan.requests]
    text = f"Your {session_name(session)} from {day(session.start, snapshot.now)} was left open. What did you cash out for?"
    plan.ask = Ask(
        text + ' (Or say "still playing".)' * bool(options),
        "amount",
        Request("end_session", {"session_id": session.id}),
        options=options,
    )
    return plan
