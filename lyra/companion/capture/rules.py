"""The rules: each fact to its call."""

from lyra.companion.capture.answers import take_answer
from lyra.companion.capture.money import AboutMoney, Purse, correct_amount
from lyra.companion.capture.people import AboutPeople, People
from lyra.companion.capture.plan import Plan
from lyra.companion.dispatch import is_lookup
from lyra.companion.questions import Ask, Request, confirm
from lyra.companion.snapshot import Snapshot
from lyra.companion.wording import clipped, day, session_name
from lyra.language.messages import facts
from lyra.language.messages.perceive import Perception, perceive

# Each topic's tool, and the argument that takes the player's own words, if it has one.
_LOOKUPS = {
    "state": ("session_state", None),
    "spot": ("analyze_spot", None),
    "mode": ("set_mode", None),
    "bank": ("past_notes", None),
    "leaks": ("leaks", None),
    "recap": ("recap", None),
    "stats": ("stats", "question"),
    "hands": ("find_hands", "query"),
    "review": ("review_hand", "assume"),
}
_UNDO = Request("undo_last", {})


def capture(perception: Perception, snapshot: Snapshot) -> Plan:
    plan = take_answer(perception, snapshot) or Plan()
    # An answer is not read as news as well, unless it goes on after a comma: "yes, and Mike left".
    if plan.answers and (len(perception.clauses) == 1 or perception.first(facts.Identity)):
        return plan
    purse, people = Purse(plan, snapshot, perception), People(plan, snapshot, perception)
    for fact in perception.facts:
        if isinstance(fact, AboutMoney):
            purse.take(fact)
        elif isinstance(fact, AboutPeople):
            people.take(fact)
        elif isinstance(fact, facts.ToldHand):
            plan.call("amend_hand" if fact.amends else "record_hand", text=fact.text)
            purse.stale = purse.stale or (fact.hand.hero is not None and not fact.amends)
        elif isinstance(fact, facts.Lookup):
            _look_up(fact, people)
        elif isinstance(fact, facts.SecondThought):
            _think_again(fact, plan, snapshot, alone=len(perception.facts) == 1)
        else:
            _take_other(fact, plan, snapshot)
    purse.settle()
    if snapshot.left_open and perception.about_poker:
        _mind_open_session(plan, snapshot)
    return plan


def _look_up(lookup: facts.Lookup, people: People) -> None:
    if lookup.topic == "profile":
        people.about(lookup.who, "player_profile", "Who do you mean?")
    else:
        tool, words = _LOOKUPS[lookup.topic]
        people.plan.call(tool, **({words: people.perception.text} if words else lookup.args or {}))


def _think_again(thought: facts.SecondThought, plan: Plan, snapshot: Snapshot, *, alone: bool) -> None:
    last = snapshot.last_write
    if thought.amount:
        correct_amount(plan, snapshot, thought.amount)
    elif thought.kind == "redo":
        plan.call("redo")
    elif thought.kind == "scratch" and last and last.distance and _was_a_plan(snapshot.previous):
        # It may take back only the plan, which wrote nothing.
        if alone:
            plan.wonder(confirm(f'That saved nothing. Undo "{clipped(last.text, 60)}"?', _UNDO))
    else:
        plan.requests.append(_UNDO)


def _was_a_plan(text: str) -> bool:
    told = perceive(text)
    return bool(told.first(facts.Unclear)) or any(clause.mood == "plan" for clause in told.clauses)


def _take_other(fact: facts.Fact, plan: Plan, snapshot: Snapshot) -> None:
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
        case facts.Unclear():
            plan.unlogged = True


def _mind_open_session(plan: Plan, snapshot: Snapshot) -> None:
    """A session left open overnight ends where it stopped. Today's facts do not extend it."""
    session, tools = snapshot.session, [request.tool for request in plan.requests]
    if session is None or (tools and tools[0] in ("end_session", "undo_last")):
        return
    text = f"Your {session_name(session)} from {day(session.start, snapshot.now)} was left open."
    text += " What did you cash out for?"
    options = {}
    if not all(map(is_lookup, tools)):
        text += ' (Or say "still playing".)'
        options = {"still playing": [_UNDO, *plan.requests]}
        plan.requests.insert(0, Request("update_session", {"left_open": True}))
    plan.ask = Ask(text, "amount", Request("end_session", {"session_id": session.id}), options=options)
