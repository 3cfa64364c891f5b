"""How fast Lyra is. A suite is a module whose `run` yields figures; list it here."""

from typing import NamedTuple


class Suite(NamedTuple):
    title: str
    on_stores: bool = False  # it has `run(home)`, called for each store, in place of `run(seed)`
    slow: bool = False  # it runs only when named


SUITES = {
    "turns": Suite("A night's turns, in process", on_stores=True),
    "repl": Suite("The prompt, in a terminal", on_stores=True),
    "commands": Suite("Commands, from start to exit", on_stores=True),
    "web": Suite("lyra web over loopback, 95th percentile", on_stores=True),
    "told": Suite("Reading a told hand"),
    "formats": Suite("Exporting 40 sessions and 1,000 hands, and importing them into an empty home"),
    "archive": Suite("Commands that go through the whole store", on_stores=True, slow=True),
    "equity": Suite("The reference spots, beside OMPEval"),
    "unseen": Suite("Spots drawn at random from the seed, beside OMPEval"),
    "worst": Suite("The slowest heads-up spots"),
    "solver": Suite("Solving to 0.5% of the pot"),
}
STORES = {"empty": 0, "years": 1, "tenfold": 10}  # as multiples of ten years of play
