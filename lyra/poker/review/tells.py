"""What a villain's shown cards give away about how they play."""

from lyra.poker.hand import HERO, STREETS
from lyra.poker.review.plays import DECENT, Play
from lyra.poker.review.story import Story
from lyra.poker.review.voice import on, sentence

_MONSTER = 0.98


def tell(story: Story) -> str | None:
    """The most useful one, if there is any."""
    found = [each for play in story.plays if play.actor != HERO and (each := _tell(story, play))]
    return sentence(f"worth remembering: {max(found)[1]}") if found else None


def _tell(story: Story, play: Play) -> tuple[float, str] | None:
    """How much it gives away, and in what words. A later street says more."""
    holding, who, street = play.holding, story.voice.name(play.actor), play.street
    if holding is None or holding.strength is None:
        return None
    held, late = holding.words, STREETS.index(street)
    shoved = any(chips.all_in for chips in play.step.after.chips.values())
    if play.purpose == "bluff" and (street != "flop" or play.move == "raise"):
        verb = "shove" if play.step.action.all_in else play.move
        return 3 + late, f"{who} will {verb} the {street} with just {held}, so call lighter"
    if play.purpose == "semi-bluff" and play.move == "raise":
        return 2.5, f"{who} raises draws, here {held} {on(street)}"
    if play.move == "call" and street != "flop" and holding.strength < DECENT and not holding.draw:
        return (
            2.5 + late,
            f"{who} called the {street} with just {held}, so bet thinner for value and don't bluff",
        )
    if play.move == "call" and street == "turn" and not holding.made and held.endswith("plus a gutshot"):
        return 3, f"{who} will call the turn with a bare gutshot, so bet bigger for value"
    if play.move == "call" and street != "river" and holding.strength > _MONSTER and not shoved:
        return 2, f"{who} slow-plays, and just called the {street} with {held}"
    if play.move == "raise" and holding.strength > _MONSTER and story.ledger.hand.outcome != "won":
        return 1, f"when {who} raised the {street} it was the real thing, {held}"
    return None
