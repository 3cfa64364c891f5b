"""Small classes of words that cut across the tags: what a reader checks once a tag has led it somewhere."""

from typing import Literal


def _listed(phrases: str) -> frozenset[str]:
    return frozenset(phrase.strip() for phrase in phrases.replace("\n", ",").split(",") if phrase.strip())


AUXILIARIES = _listed("""
    am, is, are, was, were, do, does, did, has, have, should, could, would, will, can, shall
""")
# These start statements too ("have a seat", "did a reset"), so ask only before a person.
SOFT_AUXILIARIES = _listed("have, did, do, was, am")
IRREGULAR_PAST = _listed("""
    was, were, had, got, went, sat, left, came, took, bought, rebought, lost, won, broke, did, put, made, gave
""")
NOT_PAST = _listed("hundred, speed, indeed, suited, tired, tilted, bored, handed, unsuited")
TURNS_AWAY = _listed("but, anyway, anyways")
# "If" holds to the end of its sentence; "imagine" to the end of the message.
BRIEF_SUPPOSING = _listed("if, wish, hope, unless, whether, in case, as long as, do not think")
UNDECIDED = _listed("""
    might, may, almost, nearly, usually, normally, considering, considered, thinking about, thinking of
""")
HABITUAL = _listed("usually, normally, typically")

# Handles that are also words. Unknown, they are people only before a verb like "limped".
ALSO_HANDLES = _listed("""
    will, may, river, ace, king, queen, jack, nit, tag, lag, omc, gto, fish, rock, shark, whale, hope, max
    chip, tank
""")
OF_THE_DECK = _listed("river, ace, king, queen, jack")
BARE_VERBS = _listed("call, fold, raise, bet, rebuy, reload, top, add, cash, do, have, not, be, leave, play")
NICKNAMES = _listed("""
    big, little, lil, old, young, fat, skinny, crazy, tall, short, mr, mrs, ms, dr, uncle, auntie, lucky, slow
    fast, mad
""")
NEWCOMER = _listed("new, another")

# Verbs that mean a buy-in only with an amount after them.
LOOSE_BUYING = _listed("""
    add, added, adding, adds, got, took, put, putting, bought, buying, grabbed, stuck, threw, chucked, bunged
    handed, gave, booked, booking
""")
GOING = _listed("leaving, quitting, done, finished")
COMES_TO = _listed("comes, came, come, makes, number, figure, answer, totals, totalled, totaled, total")
SWINGS = _listed("whittled, dribbled, won, lost, doubled, dropped, bled, grinding, took, picked")
TO_AN_AMOUNT = _listed("for, with, to, of, at, another, :")
AFTER_A_COUNT = _listed("""
    there, between, notes, mark, deep, worth, exactly, flat, even, all, this, again, as, than, if, until, cash
    in, or
""")
BEFORE_A_FIGURE: dict[str, Literal["cash_out", "count"]] = {
    "cash": "cash_out",
    "quit": "cash_out",
    "playing": "count",
}
NOT_THE_STACK = _listed("hand, pot, one, tickets, pocket, wallet, car, account, bank, payment, loan, card")
OVERSHOT = _listed("hit, blew, broke, past, reached")

STAKES_FRAME = _listed("""
    playing, it, 's, is, are, we, they, blinds, table, put, called, me, deep, session, tonight
""")
LOOSE_SITTING = _listed("sat, sit, sitting, started, starting, joined, joining, seated")
# Cues that are as often followed by an opinion as by names: "table is soft".
LOOSE_LINEUP = _listed("""
    table is, table 's, tables, table has, new table is, new table 's, new table has, we have, we have got
""")
A_NEW_TABLE = _listed("new table, another table, different table, table change, table move")
SEATING_VERBS = _listed("add, put, stick, seated, added, new")
# Said of a person, these are about poker only where something else in the sentence is.
LOOSE_ACTS = _listed("""
    won, wins, lost, loses, called, calling, call, calls, show, shows, showed, shown, showing, open, opens
    opened, opening, check, checks, checked, checking, play, plays, played, playing, made it, makes it, lead
    leads, led, fire, fires, fired, chase, chased, chasing, beat, beats, cracked, pushed, stole, sizes
    flashed, stacks
""")
LOOSE_TRAITS = _listed("""
    light, wide, thin, good, strong, weak, solid, terrible, awful, wild, talks, staring, stares, drinking
    shaking, sighs
""")
REVEALS = _listed("had, has, showed, shows, tabled, was, turned over, flipped")

OFF = _listed("off, stop, end, done, kill, drop, disable, exit, out, cancel, enough, no more")
ABOUT_A_RESET = _listed("helped, worked, password, clock, timer, needed")
VERDICTS = {
    "punt": "punt",
    "punted": "punt",
    "spew": "punt",
    "cooler": "cooler",
    "coolered": "cooler",
    "standard": "standard",
}
TAKING_BACK = _listed("no, sorry, mean, meant, actually, rather, make, correction, oops")
HESITATING = _listed("i, wait, that, it, is, 's, um, uh, er, or, hang, on")
OF_A_SLIP = _listed("said, wait, wrong, number, counted")
DECLINING = _listed("""
    no, nope, nah, never mind, nevermind, skip, skip it, i do not know, not sure, do not know, no idea
""")
POKER_ITSELF = _listed("""
    poker, casino, cardroom, card room, tilt, tilted, on tilt, card dead, flop, preflop, bankroll
""")
