"""Which mentions are the teller, and where the teller sits: both may be left to the very end."""

from lyra.language.hands.grammar.facts import Act, Fact, Who
from lyra.language.hands.play.cast import Cast


def seat_the_hero(cast: Cast, facts: list[Fact]) -> None:
    mentions = [fact for fact in facts if isinstance(fact, Who)]
    acts = [fact for fact in facts if isinstance(fact, Act)]
    by_name = {who for who in mentions if who.is_hero}
    _find_the_unnamed_hero(cast, mentions, acts)
    if any(who.is_hero and who.cards for who in mentions) or any(act.who.is_hero for act in acts):
        cast.hero()
    placed = [who for who in mentions if who.is_hero and who.position]
    if corrected := [who for who in placed if who.corrects]:
        cast.hero().position = corrected[-1].position
    elif placed and cast.hero().position is None:
        surest = min(
            placed, key=lambda who: (who not in by_name and who.cards is None, who.unsure_of_position)
        )
        cast.hero().position = surest.position


def _find_the_unnamed_hero(cast: Cast, mentions: list[Who], acts: list[Act]) -> None:
    """Notes leave out "I": whoever has no name but has a position or the first cards is the teller."""
    hero = cast.hand.hero
    has_cards = bool(hero and hero.cards) or any(map(_is_dealt, mentions))
    speaks = hero is not None or any(who.is_hero for who in mentions)
    spoken_of = {act.who for act in acts if act.form == "third_person"}
    logged = {act.who for act in acts if act.form == "plain" and act.street == "preflop"}
    for who in mentions:
        if who.kind == "unsaid" and who.position and who in spoken_of:
            who.kind = "named"
        elif who.kind == "teller" and who.position:
            who.kind = "hero"  # "won KQ sb"
        elif who.kind == "unsaid" and (who.position or (who.cards and not has_cards)):
            follows_a_villain = who.follows and not who.follows.may_be_hero and who.follows.kind != "crowd"
            who.kind = "hero" if speaks or who in logged or not follows_a_villain else who.kind
        elif who.kind == "named" and who.cards and who in logged and not (speaks or has_cards):
            who.kind = "named" if who.shown or who.is_someone else "hero"  # "btn open 15 AK"
        has_cards = has_cards or _is_dealt(who)


def _is_dealt(who: Who) -> bool:
    return who.is_hero and who.cards is not None and not who.in_passing
