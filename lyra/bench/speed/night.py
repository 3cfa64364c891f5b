"""What the player says while Lyra is timed."""

from lyra.companion.transcript import read_transcript
from lyra.resources import DATA

OPENING = ("sat down 1/3 at the Aria for 300", "at my table: Quentin, Delphine and Ulrich")
STACK = "stack 410"
READ = "Quentin limped K5o under the gun"
HAND = "I open AhKh to 15 on the button, Delphine calls. Flop Kd 7h 2h, she checks, I bet 20, she folds"


def whole_night() -> list[str]:
    """The night of `lyra bench companion`: every kind of message, from the waiting list to the cash-out."""
    return [line.say for line in read_transcript(DATA / "bench" / "companion-night.jsonl")]
