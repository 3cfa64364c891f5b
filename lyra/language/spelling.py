"""How thumbs spell: short forms, contractions and slips, each mapped to plain words."""

import re
from functools import cache

_SHORT_FORMS = """
im=i am, i'm=i am, ive=i have, i've=i have, i'll=i will, i'd=i would, imma=i will, ima=i will, we're=we are
we've=we have, we'll=we will, they're=they are, theyre=they are, they've=they have, you're=you are
youre=you are, he'll=he will, it'll=it will, that'll=that will, she'll=she will, he'd=he would
she'd=she would, hes=he 's, shes=she 's, its=it 's, thats=that 's, theres=there 's, whats=what 's, whos=who 's
wheres=where 's, hows=how 's, lets=let 's, wats=what 's, dont=do not, doesnt=does not, didnt=did not
isnt=is not, wasnt=was not, arent=are not, werent=were not, havent=have not, hasnt=has not, hadnt=had not
wouldnt=would not, couldnt=could not, shouldnt=should not, cant=can not, can't=can not, cannot=can not
wont=will not, won't=will not, aint=is not, ain't=is not, didnae=did not, dinnae=do not, cannae=can not
havnae=have not, willnae=will not, amnt=am not, doon=down, shan't=will not, shoulda=should have
shouldve=should have, should've=should have, coulda=could have, couldve=could have, could've=could have
woulda=would have, wouldve=would have, would've=would have, might've=might have, must've=must have
gonna=going to, wanna=want to, gotta=got to, lemme=let me, gimme=give me, dunno=do not know, idk=i do not know
omw=on my way, rn=now, prob=probably, prolly=probably, w=with, w/=with, wit=with, w/o=without, @=at, &=and
u=you, ur=your, pls=please, plz=please, wat=what, wut=what, shud=should, cud=could, wud=would, ppl=people
nite=night, tonite=tonight, 2nite=tonight, abt=about, bc=because, cuz=because, coz=because, cos=because
tho=though, thru=through, lil=little, tbl=table, v.=vs, versus=vs, okay=ok, til=until, till=until
tmrw=tomorrow, yday=yesterday, sesh=session
"""
SHORT_FORMS = {
    short: tuple(plain.split())
    for short, plain in (entry.split("=") for entry in re.split(r", |\n", _SHORT_FORMS.strip()))
}

# Words worth recovering from one slip of the thumb.
_WORDS = """
again alligator barrel barreled blind blinds bluff bluffed board bought break broke busted button called
caller callers calling calls cashed cashing check checked checks chopped confidence cutoff dealer diamonds
doubled effective equity flopped flush folded folds frustrated hearts hijack jammed limped limper limpers
limps mucked offsuit opened opens overbet player players pocket position preflop racked rainbow raise raised
raises rebought rebuy reloaded reraised reset river scratch session shoved shoves showed shows sitting spades
stack steaming straddle straddled straight suited table tilted tonight topped villain
"""
# Real words that are one slip away from those.
_REAL = """
arise bake bard bats beak bind binds bough brake bred broad buff buffed bused bust butted caller calls calms
cased casing cater chopped coped copped deader folds fush hears heats hoped lash limber limed limes limper
liner liped lips oped open payer payers pens plays raced racks raked rebut rest rier rise rises sack scratched
shoed shoes sited siting stack stem tale tiled toped tuck
"""
_CARD_LETTERS = set("23456789tjqkax")


@cache
def _slips() -> dict[str, str]:
    """Each word with two neighbouring letters swapped, or one inner letter dropped or doubled."""
    words = _WORDS.split()
    slips = {}
    for word in words:
        for at in range(1, len(word) - 1):
            slips[word[:at] + word[at + 1] + word[at] + word[at + 2 :]] = word
            slips[word[:at] + word[at + 1 :]] = word
            slips[word[:at] + word[at] + word[at:]] = word
    for word in words + _REAL.split():
        slips.pop(word, None)
    return slips | {"flpo": "flop", "folp": "flop", "trun": "turn", "tunr": "turn", "teh": "the"}


def plain_words(word: str) -> tuple[str, ...]:
    """The plain words that one typed, lower-case word stands for."""
    if word in SHORT_FORMS:
        return SHORT_FORMS[word]
    if word.endswith("n't") and word != "n't":
        return word[:-3], "not"
    if word.endswith("'s"):
        return word[:-2], "'s"
    if word.isalpha() and not set(word) <= _CARD_LETTERS:
        word = re.sub(r"(.)\1{2,}$", r"\1", word)  # "ship itttt"
    return (_slips().get(word, word),)
