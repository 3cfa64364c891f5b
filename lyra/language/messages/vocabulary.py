"""The words of table talk. A tag's value lists its phrases; the longest phrase wins."""

from enum import Enum, auto
from functools import cache

from lyra.language.lexicon import Lexicon


class Tag(Enum):
    # Read by shape, in figures.py and terms.py.
    WORD = auto()
    AMOUNT = auto()
    STAKES = auto()
    CLOCK = auto()
    DURATION = auto()
    COUNT = auto()
    GARBLED = auto()
    SEAT = auto()
    CARDS = auto()
    PERSON = auto()
    PAUSE = auto()
    STOP = auto()
    QUESTION_MARK = auto()

    # Grammar.
    FILLER = """
        ok|alright|um|uh|er|erm|umm|uhh|hmm|ah|oh|ugh|wow|welp|well|yo|hey|hi|lyra|mate|bro|bruh|lol|lmao
        haha|smh|fml|omg|omfg|ngl|tbh|fwiw|fyi|btw|imo|ffs|wtf|gg|gn|damn|fucking|bloody|freaking|just
        finally|already|still|also|really|very|super|pretty|quite|totally|completely|absolutely|literally
        honestly|basically|officially|somehow|only|even|kinda|sorta|definitely|apparently|obviously|too
        like|roughly|around|approx|approximately|exactly|ish|~|right|somewhere|slightly|immediately|snap
        insta|instantly|quickly|proper|actual|whole|entire|massive|absolute|thanks|cheers|overall|here|real
        reckon|ever|alas|y'all, all right, straight away, kind|sort of, a bit|little|tad, a little bit, bit of
        you know, i mean, by the way, for the record, just over|under|about, a little|bit|touch over|under
        close to, give or take, or so, more or less, i think|guess|reckon|believe|suppose|swear
        i can tell that?, i notice|noticed that?, looks like, if i counted right, quick? update
        went ahead and, ended up, decided to, managed to, had to, a cool, for what it 's worth, to be honest
        not going to lie, turns out, as well, as it happens, believe it or not, get this, heads up
        watch out for, keep an eye on, thank you, you will not believe this|it
        i found|learned|learnt out? that?, found out that?, i saw|see, it seems, if i am honest, i would say
        in the end, at last, once again, go ahead and, let 's see, would|can|could you believe it|that?
        would you believe, guess what, gone and, of course, after all, to be fair|exact|clear|precise
        in other news, on the nose|dot, at all, so much as, have|got a feeling, worth knowing|noting that?
        give it to me straight, i should add|say|mention|note, i now? realize|realise, i tell you what
        before i forget, at once, for once, if you can believe it|that, unless you count
    """
    JOIN = "and|plus|+"
    CUT = """
        but|so|then|because|although|though|while|anyway|anyways|after|since|which|meanwhile|however, whatever
    """
    LINK = ":|=|for|with|of|on|in|to|from|into|about|by|off|onto"
    AT = "at"
    THE = "the|a|an|this|that|these|those|some|our"
    ME = "i|hero|h"
    MY = "my|mine"
    OBJECT_ME = "me|us|myself|meself"
    WE = "we|they|you|everyone|everybody|nobody|people|anyone|anybody|someone|somebody"
    THING = """
        it|there|pot|jackpot|rake|max|min|minimum|maximum|blinds|price|promo|bankroll|roll|battery|phone
        average|record|goal|target, buy in 's|is, bad beat jackpot
        biggest|shortest|smallest|average|effective|big|short|chip stack|stacks|leader, bad beat
        gas|phone|electric|electricity|water|heating|vet bill
    """
    # People who are not at the table as players.
    OUTSIDER = """
        wife|husband|girlfriend|boyfriend|gf|bf|mom|mum|dad|boss|missus|buddy|friend|brother|sister|cousin
        roommate|coworker|son|daughter|partner|brush|waitress|waiter|server|dealer|floor|floorman|manager
        bartender|colleague
        my mate|pal|kid|kids|lad|neighbor|neighbour|uncle|aunt|father|mother|coach|fella|ex|barber|dentist
        our kid, floor man|guy|lady|person|staff|manager
    """
    GAMBLING = """
        blackjack|slots|roulette|craps|baccarat|sportsbook|sports|parlay|lottery|horses|online|tournament
    """
    BE = "am|been|being"
    IS = "is|'s|are|seems|looks|appears|keeps|gets|likes|loves|tends|does"
    WAS = "was|were|had"
    DO = "do|did"
    HAVE = "have|has|got|holding"

    # Mood.
    NOT = "not|never|without|refuse|refusing|refused, no way|chance|more|longer, instead of, rather than"
    NO = "no|nope|nah|naw|nevermind, never mind"
    YES = "yes|yeah|yep|yup|y|ya|yea|aye|sure|correct|indeed, that 's right|him|her, do it, go ahead"
    WILL = "will|would"
    PLAN = """
        might|may|should|could|can|must|shall|plan|plans|planning|planned|intend|intending|tempted
        considering|considered|debating|hoping|trying|aiming|thinking|nearly|almost|supposed|be|urge
        requested|requesting|usually|normally|typically|fancy|fancied|wanting|dreading|expecting
        threatening|deciding, going to, want|wants|wanted|need|needs|ought|about|ready|time to
        thinking|thought of|about, have|got to, feel|feeling like, looking|itching to, asked|asking for
        put in for, decided against, decided not to, used to, talk|talking of|about, idea of
        talk|talking me|myself out of, stop me from, keep me from, the idea|plan
    """
    HEDGE = "maybe|probably|perhaps|possibly|likely|hopefully"
    LATER = """
        later|soon|shortly|tomorrow|eventually|undecided|someday, in a bit|while|minute|sec|few, not sure yet?
        next orbit|week|time|session|round|break|weekend|month, after this|next hand|orbit|one|round?
        after the|my blinds|button|break|orbit, or not, i do not know yet, at some point, if needed|necessary
    """
    IF = """
        if|unless|suppose|supposing|imagine|pretend|hypothetically|hypothetical|theoretically|whether
        assuming|wish|hope|dreamt|dreamed, what if, let 's say, say i|you|he|she|hero, in case|theory
        as long as, do not think, thought experiment, it would be, would be nice|great, would love, if only
        worst|best case, were i, had i known
    """
    WHEN = "when|once|until|whenever|before, as soon as"
    SAID = """
        says|said|told|telling|thinks|claims|claimed|heard|reckons|texted|bragging|swears|asked|thought
        announcing|saying|announced
    """
    PAST = """
        yesterday|lifetime|ytd|lately|vlog|vlogs|youtube|podcast|livestream|video
        last night|week|weekend|month|year|time|session|trip|visit|summer
        last|on|past monday|tuesday|wednesday|thursday|friday|saturday|sunday
        last mon|tue|tues|wed|thu|thur|thurs|fri|sat|sun|winter|spring|christmas, the other night|day|week
        days|weeks|months|years|nights|sessions|day|week|month|year ago|back, a while ago|back, one time
        back when, back in the day, this|the week|month|year|trip, all time, that night|day|time
        previous session|night|trip, at the weekend, over the weekend, remember when, once had|lost|won|saw
        overall for|on the year|month, last fortnight|outing|game, on tv|stream, home game, my old
        on the rail, at|on the next|other table
    """
    # Another night, if the verb is in the past: "Tuesday I cashed out", but not "slow Tuesday, I'm at 400".
    DATE = """
        monday|tuesday|wednesday|thursday|friday|saturday|sunday|ago|fortnight|christmas|vegas|previously
        mon|tue|tues|weds|thu|thur|thurs|fri|holiday|vacation|birthday|anniversary|honeymoon|wedding
        thanksgiving|easter|halloween, sat|sun night, in january|february|march|april|june|july|august
        in september|october|november|december, one night|session|day|evening, first|last? time i
        new year|years, reminds me, the time i|when
    """
    NOW = """
        now|tonight|today|currently, at the moment, at this point, so far, this time|evening|session
        on|for the night|day|session|evening, for now, on|for night|session
    """
    WH = """
        what|how|where|who|why|wonder|wondering, which one|hand|player, any idea|thoughts, thoughts on
        do you think|reckon|suppose|know, any chance, not sure if|whether, curious if|whether
    """
    REQUEST = """
        please, can|could|would|will you|we, can|could i get|have, let 's, let me, i would like
        give|show|tell me, remind me, pull|bring up, look up
    """

    # The player's money.
    STACK = """
        stack|chips|count|chipcount|recount|recounted|counted|stk|counting, chip count
        stack size|check|count|update, counted it|up|out|down, in front of me
        puts|leaves|brings|put|left|takes|took me back? up|down?, my last, down to my last, tot up, totted up
        count it all? up
    """
    STANDING = """
        sitting|sat on|behind, sitting at, down|up|back to, back up|down to, am left with, hovering at?
        run|ran|built|spun|worked|got|ground|grinded it back? up? to
        chipped|climbed|crept|clawed back? up? to, dropped|bled|slipped|drifted|blinded|dwindled|fell down? to
        doubled|tripled up|through? to, sitting with, make it about, i make it, was left with
        reduced|whittled|knocked down? to
    """
    UP = "up|ahead|winning, in profit, in the black|green, to the good, in front by, am plus"
    DOWN = "down|stuck|losing|minus|buried, in the hole|red"
    EVEN = "breakeven|unstuck, back to even, dead|about even, break even, am even|level, back to level"
    BEHIND = """
        behind|remaining|total|altogether, in front, in chips|total, on the table, all told
        is what i have|got left
    """
    REBUY = """
        rebuy|rebuys|rebought|rebuying|rebuyed|reload|reloads|reloaded|reloading|rb
        re buy|bought|buying|load|loaded, buy|bought|buying|buys back in, buy|bought|buying in again
        back in for, in again for, in for another, another|second|third|fourth|2nd|3rd|4th|new|fresh bullet
        second|third|2nd|3rd buy|buyin in?
    """
    ADD_ON = """
        topup|addon|topped|topping|refilled|refill|replenished
        top|topped|topping|tops it|myself? back? up|off, add|added|adding|adds on?
        pull|pulled|pulling up|out another, pulled up, put|putting|stuck|threw|chucked on|in? another
        bought|grabbed|buying|got|took another, bought|buying more chips?
        top|topped|topping my stack back? up|off, top|topped meself back? up|off, filled|fill back? up
        brought|bumped it|myself back? up, bought back? up, recharged|recharge|recharging my? stack?
        bought an extra|additional, filled|refilled my stack back? up
    """
    BUY_IN = "buyin|bi|invested, buy|bought|buying|buys in|into, in for, into the game for, into it for"
    BUST = """
        bust|busted|busto|felted|bustoed|skint, got|been stacked|felted|cleaned, went broke|bust
        no chips left?, out of chips, lost it all, lost|done|dusted my whole? stack|money|lot|chips
        lost|done the lot, lost everything, lost the last of it, cleaned out, wiped out, busted out
        stack 's|is? gone, am broke, that was my stack|buyin, there goes my stack, am out of money
        that was my whole|entire stack, lost|done my whole|entire stack, all gone, got it all in and lost
        every chip i had, the last of my chips|stack|money, down to nothing|zero|felt, down to the felt
        lost all, every last chip, zero chips left?, done me|my dough|money, last chip|chips gone
    """
    STACKED_ME = """
        cleaned|wiped me out, stacked|felted|busted me, took my stack|last, took all my chips|money
        got|took all of it
    """
    CASH_OUT = """
        cashed|cashout|cashing|booked|booking, cash|cashed|cashing|cashes out|in|up
        racked|racking|rack|racks up?, colored|coloured|coloring|colouring up, out for|with
        walked|walking away|out? with, leaving|left with, finished|finishing|ended|ending up? with|on|at
        end|close|ended|closed|ending|closing the|my? session
        done|finished for|with the? night|day|tonight|today|evening, session 's|is? over|done|end|ended
        call|calling|called|calls it a night|day, calling it, calling it quits, that 's a wrap
        that 's me done, wrapping|wrapped up, final stack|count, packing|packed it? in|up
        finished|ended the night, cage gave|paid|counted me?, got|took from the cage, picking|picked up with
        cashing my chips, cashed my chips in?, off|heading|going|went|headed home with
        quit|quitting with|at|for, 's called it a night|day, that 's me finished|out, i stop for today|tonight
        changed my chips, weighed in, left|leave|leaving the cage|casino with, that will do me
        that 's the night, that 's it for me|tonight|today, jacked it in, that 's the session
        wrapping|wrapped it up, called|calls it quits
    """
    OUT = "out|done|finished|leaving|quitting"
    MORE = "another|more|extra|additional|again|further, in addition"
    SPENT = """
        spent|paid|expense|expenses, bought a|an|some, on|in|as the|an|my? expense|expenses
        forked|shelled out, put down, already paid
    """
    TIP = "tip|tips|tipped|tipping|toke|toked"
    GOODS = """
        food|dinner|lunch|breakfast|meal|drink|drinks|beer|beers|pint|coffee|sandwich|burger|snack|wings
        pizza|parking|valet|uber|lyft|taxi|cab|gas|petrol|train|toll|massage|hotel|tea|water, time rake|charge
        seat|table fee|charge, atm fee
    """
    BONUS = "high hand, hit|won the|a jackpot|promo, jackpot share, table share, splash pot bonus, hot seat"
    STOP_LOSS = "stoploss, stop loss, loss limit, stop|quit me? if i lose|drop, max loss"
    TIME_LIMIT = "curfew, time limit, hard stop, stop me at|after|in, cut me off at|after|in"

    # The session and the table.
    SIT = """
        sat|sitting|seated|starting|started|joined|joining|joins|sit, sat|sitting|sit|sits back? down
        got|have|took|grabbed|taking|getting a|my seat
        start|starting|started|begin|beginning|open|opening a|the|my? new? session, new session, session start
        in the game, got called for|to, jumped|jumping|hopped|hopping in|into
    """
    GAME = """
        nl|nlh|nlhe|holdem|plo|plo4|plo5|omaha|game|stakes, no|pot limit, hold em, hold ' em, pot limit omaha
        big o, cash game
    """
    NEW_STAKES = """
        stakes|blinds|game changed|went|moved|bumped|kicked|going|raised up|down? to
        stakes|blinds|game are|is|'s now, bumped|kicked|changed|raised it|stakes|blinds up? to, now playing
        playing now
    """
    LINEUP = """
        lineup|roster|opponents|villains|tables, line up, seat the|my|this? table|following|players
        table|tables 's|has? got, table has, players|people|guys|folks at|on the|my|this new? table
        players|people here? are, at the|my|this table, on my|this table, playing|seated with|against
        up against, new table is|'s|has|:, table is|'s|:, players :, more|other|new players|people|guys|faces
        with me are|is, joined by, we have got?, add to the table|roster
        i? do|did not know|catch|get their|the names of?, whose names i do not know, no idea of? their names
        no names, sat with, people i know are, usual suspects, are playing, playing are|is, fresh blood|meat
    """
    TABLE = """
        table|faces|names|seats|companions|neighbours|neighbors|tablemates|victims|crew, new lot, must move
    """
    BESIDE = "on|to my left|right, next to me, across|opposite from? me, beside me"
    SEAT_VERB = "seat"
    UNSEAT = "unseat|remove|bye|goodbye, we have? lost, off the table|roster"
    TABLE_CHANGE = """
        moved|shifted|switched, table|game 's|is|has? just|finally? broke|broken|breaking|died|collapsed
        broke us, breaking us, broke|breaking|broken up? the|our|my table|game, new|different|another table
        table change|move|changed, clear|cleared|reset|wipe|empty the|my? table|roster|lineup|seats
        changed|changing|switched|switching|moved|moving|swapped|swapping|switch|change table|tables|games
        got|been|getting|being|was moved|transferred, moved|moving|sent|transferred me|us
        moved|moving|transferred|switched over|up|down? to, got|been|being shifted|relocated
        table|game 's|is|has? broken|broke up, table|game 's|is|has|was? closed|closing|dissolved
        to the main game|table, to another|new table, to a new|different table
        changed|switched to another one?, got|been|getting|was broken up, table|game 's|is after breaking
        table|game 's|is|has? folded|packed up|in, table it broke, table|game|one fell apart
        end of our|the table|game, carried|carrying|took|taken my chips over? to, being shifted|split
        took|taking|taken a|the|my table change, table|game 's|has been broken, changed me of? table|tables
        we broke, table|game 's|has gone kaput, sent to other games|tables
    """
    LEFT = """
        left|leaves|gone|quit|quits|bounced|dipped|departed|scarpered|vanished|disappeared|scrammed
        ragequit|ragequits, went|gone|headed|heading|going|goes home
        took|takes|taken|buggered|headed|cleared off, picked up and left|went, 's|is off, walked out|off|away
        away|off home, hit the road, headed|heading out, took his|her chips, got up
        went|gone|off on|off? to bed, away up the road, went on home, slung his|her hook, stormed out|off
        out of here, out the door, left the building, has done one, taken his|her chips, pushed off home?
        went|gone back? to his|her hotel|room, toddled|wandered|shuffled off home
        retired for the night|evening, stomped|wandered|slunk|trudged|sloped|shuffled off
        said his|her? goodnight|goodbye|goodbyes, no longer with us, 's seat is now? open|empty|free
        went|gone|off to play blackjack|slots|roulette|craps|baccarat
    """
    ARRIVED = """
        arrived|arrives|replaced|replaces, showed|turned|rocked up
        took|takes|taken the|his|her? empty|open? seat, came|comes|come back|in|over, is|'s here, moved in
        filled|fills|took|takes|taken|grabbed the empty|open|free|vacant seat|chair, plopped|plonked down
        parked|plonked|plopped himself|herself down?
    """
    NAMED = """
        named|aka|name, name is|'s|was, 's|is|was actually? named, 's|is actually? called, goes by
        's name is|'s|was?, his|her name is|'s|was, they|everyone call|calls him|her?
        his|her name turns out to be, introduced himself|herself as
        call|calls|calling him|her|himself|herself, to be called, has a name
        got|caught|learned|learnt his|her name, asked his|her name
    """
    SAME = "same|merge|link, the? same person|guy|man|woman|lady|player|bloke|dude|one as?, same as"
    DIFFERENT = "different, different person|people|guy|guys|man|woman|lady|player|players|bloke|dude|one"

    # Logistics.
    WAITING = """
        waitlist|waiting|wait|queue|list, on|off the list|board, wait|waiting list, put my name down|on|in
        ahead of me, called in, no seats, seat open, next up, first up
    """
    TRAVEL = """
        parked|traffic|arriving|shuffler|setup|decks|driving|eta|commuting|ubering|bus, on my|the way
        heading|headed|driving|walking to|over|in|down|there, en route, be there, just? got here|in
        got to the, pulled|pulling in|into, off to the, made it to, new dealer
        dealer push|change|changed|swap, parking lot|garage|structure, car park, about to head|walk|go in
        walked|walking in, just? walked into, on the train|bus|tube|road, in the car|uber|cab|taxi
        checked|checking in at, driving home, arrived at|here, for a seat, wait time
        heading|headed|walking|driving into, going to the casino|club|room, parking now
        room 's|is emptying|filling|packed|empty|dead|busy, just got to, it 's|is packed|busy|dead|quiet in?
        place is emptying|packed|dead|busy|filling
    """
    VENUE = "casino|cardroom|club, card|poker room"
    BREAK = """
        break|afk, stepping|stepped|step away|out|outside, sitting|sat out
        taking|take|took a walk|breather|lap, grabbing|getting|get|grab|for some|a? food|dinner|lunch|bite|air
        going to eat, pause the? clock, popping|popped|stepping|nipping out|off|outside, getting some air
        off for some? food|dinner, sit out, meal|dinner|food|lunch|coffee break, out for food|dinner|lunch|air
        stepped|stepping|popped|went out for a call
    """
    MOMENT = """
        brb|bathroom|restroom|loo|toilet|pee|piss|smoke|smoking|cig|cigarette|fag|vape|vaping|bar|cage
        nipping|wee|restrooms|toilets|bathrooms|gents|outside, stretch|stretching my? legs, taking a leak
        pit stop, be right back, walk around, of air, fresh air, men 's room, ladies room, phone call
    """
    BACK = """
        back|resume|resumed|resuming|unpause, back at it, back at|to the table, back in my seat
        break 's|is? over
    """

    # Hands and reads.
    PLAY = """
        limp|limps|limped|limping|overlimped|overlimps|straddles|straddled|straddling|shove|shoves|shoved
        shoving|jam|jams|jammed|jamming|bluff|bluffs|bluffed|bluffing|donk|donks|donked|donking|overbet
        overbets|overbetting|barrel|barrels|barreled|barrelled|barreling|flats|flatted|flatting|squeeze
        squeezes|squeezed|iso|isos|isoed|checkraise|checkraises|checkraised|minraise|minraises|minraised
        reraise|reraises|reraised|reraising|slowplay|slowplays|slowplayed|slowrolled|slowrolls|cbet|cbets
        cbetting|muck|mucks|mucked|tabled|floats|floated|punts|punted|spews|spewed|spewing|overplays
        overplayed|overfolds|overcalls|backraised|minclicked|coolered|allin|rivered|flopped|trapping
        isolating|overbluffs|slowplaying|flat
        three|four|five|3|4|5|c|over|min|value|block|re|blind|under bet|bets|betting|betted
        stacked|stacks off, check|min|re|limp|blind|back raise|raises|raised|raising
        slow play|plays|played|playing|rolled|rolls
        cold|hero|check|limp|flat|tank|over call|calls|called|calling, check|tank|hero|limp fold|folds|folded
        all in, called|calls|calling down|off, sucked out, set mines|mined|mining, got|gets it all? in
        went|goes|gone|moved all in, got caught|snapped, min click|clicks|clicked
    """
    ACT = """
        call|calls|called|calling|raise|raises|raised|raising|bet|bets|betting|fold|folds|folded|folding
        check|checks|checked|checking|open|opens|opened|opening|show|shows|showed|shown|showing|lead|leads
        led|play|plays|played|playing|defend|defends|defended|fire|fires|fired|chase|chases|chased|chasing
        tanks|tanked|pushed|pushes|ripped|rips|stabs|stabbed|won|wins|lost|loses|stacked|cracked|scooped
        chopped|traps|trapped|potted|bombed|bombs|peeled|peels|steals|stole|sizes|sized|completed|completes
        beats|beat|stacks|outdrew|busts|doubles|snapped|snaps|flashes|flashed
        turned|turns|flipped|flips|rolled over, gave|gives up, made|makes it, paid|pays me|him|her? off
        laid|lays down, lead|leads|led|leading|bet|bets|fired|fires out
    """
    PLACE = """
        utg|utg+1|utg+2|utg1|utg2|ep|mp|lp|lj|hj|co|btn|bu|sb|bb|otb|button|cutoff|hijack|lojack|straddle
        oop|ip, under the gun, cut off, small|big blind, early|middle|late position, in|out of position
        low|high jack
    """
    STREET = """
        preflop|pre|flop|flops|turn|turns|river|rivers|otf|ott|otr|postflop|board|street|streets|showdown
    """
    POKER = """
        hand|hands|pots|pair|pairs|overpair|set|sets|trips|boat|quads|flush|straight|draw|draws|gutshot
        gutter|nuts|kicker|air|range|ranges|value|suited|offsuit|connectors|limpers|equity|outs|odds|poker
        orbit|fd|oesd|cards|junk|trash|garbage|rags|premiums|aces|kings|queens|jacks|sizing|session
        position|pos|variance|gto|solver|blockers|runout|hh|tell|tells|eff|effective|timing|decision
        decisions|monster|monsters|goods|premium|nothing|hits|misses|missed, full house, any two
        ace|king|queen|jack high, top|second|middle|bottom|third pair, gut shot
    """
    TRAIT = """
        tight|loose|passive|aggressive|aggro|nitty|spewy|sticky|splashy|wild|solid|tricky|fishy|weak|strong
        capable|drunk|wasted|hammered|tipsy|pissed|drinking|gambling|scared|clueless|competent|terrible
        awful|dangerous|good|nit|fish|whale|maniac|station|donkey|rock|reg|pro|shark|lag|tag|omc|bluffer
        crusher|grinder|beginner|rec|shakes|shaking|trembles|trembling|stares|staring|talks|chatty|sighs
        glances|limper|light|wide|thin, calling station, goes|gets quiet|silent|still, let go, lets go of
        lay down
    """
    HABIT = """
        always|constantly|every|everything|anything|often|rarely|seldom|tons|loads, a lot, all night
        too much|many, nearly|almost any|every|always|everything|anything, any old
        any size|bet|raise|pair|draw
    """
    AGAIN = """
        did|does|doing|done it|that again, at it again, did|does the same thing?, same thing again?
        same again, goes again, there he|she goes again?, same move|thing|play again
        makes|make|does|did the same, same trick, up to his|her old? tricks
        did|does|done the very? same thing?
    """
    WATCHED = """
        watched|watching|observed|railed|railing|witnessed, not in the|this|that? hand|one|pot, not in it
        not involved, not my hand, out of the|this hand|one, log|record|save this|the|a|that hand|hh
        hand between, not playing this one, saw a|this hand, sat this|that one out
        between the|two other|others|players?
    """

    # The player's own head.
    TILT = """
        tilt|tilted|tilting|steaming|steamed|fuming|furious|raging|livid|angry|mad|annoyed|frustrated
        frustrating|irritated|seething|rattled|gutted|heated|salty|triggered|upset|boiling|revenge|rage
        stings|aggravated|agitated|bitter|grumpy|cranky|rattling|stewing, pissed off, wound up, on tilt
        hate it here, hate this|poker|myself, sick of, fed up, in my head, head 's|is gone
        want to scream|punch|cry, lost|losing my cool|head|mind|temper, can not win, so unfair, seeing red
        under my skin, doing my head in, win|get it all? back, win|get my money back, mad at myself, losing it
        getting to me, want my money back, lose|losing|lost my? patience|temper|cool
        running bad|badly|terrible, how bad|badly i am running, blood 's|is? boiling, face 's|is hot
        hands are shaking, cheesed|hacked|ticked|brassed off
        feel like punching|screaming|crying|throwing|quitting, could spit|scream|cry
    """
    TIRED = """
        tired|fried|exhausted|knackered|shattered|sleepy|drained|wiped|cooked|foggy|yawning|distracted
        unfocused|autopilot|fading|drifting, can not focus|concentrate|think, losing|lost focus|concentration
        zoning out, worn|burnt|burned out, running on fumes|empty, brain 's|is? mush|dead, b|c game
        falling asleep, spaced out, eyes are? closing|heavy|burning|going, keep my eyes open, out of gas
        nodding off, mind 's|is|keeps? wandering
    """
    BORED = "bored|restless|impatient|antsy|carddead, card dead, can not catch|get a hand|card|break"
    ANXIOUS = """
        nervous|anxious|afraid|worried|intimidated|stressed|panicking|overwhelmed|uncomfortable|jittery
        playing|am|feel|feeling scared, scared money, second guessing, doubting myself
        heart 's|is? pounding|racing
    """
    LOW = """
        sad|depressed|miserable|defeated|deflated|hopeless|ashamed|embarrassed|guilty|stupid|discouraged
        demoralized, feel|feeling down|awful|terrible|bad|sick|rubbish|crap|dumb|low, i suck, am an idiot
        not good enough
    """
    CONFIDENT = """
        confident|focused|sharp|calm|calmer|pumped|buzzing|invincible|unstoppable, locked|dialed|dialled in
        in the zone, on fire, feel|feeling good|great|better|amazing|fine|fresh, my a game
    """
    CHASING = """
        rent|mortgage|payday|loan|overdraft|savings|paycheck|paycheque|wages|tuition|borrow|borrowing
        borrowed, can not afford, cash advance, credit card, bill|bills|grocery money, maxed out, can not stop
        gambling problem, money i do not have, lying|lied to my, hiding it from
    """
    DESPAIR = """
        suicide|suicidal, kill|hurt myself, end it all, want to die, no reason to live, better off dead
    """
    FEEL = """
        feel|feeling|felt|mental|mentally|mindset|emotional|mood|headspace, i feel like i|a|an|such, my head
    """

    # Rituals, notes and second thoughts.
    RESET = "reset|resets"
    GATOR = "gator|alligator|🐊, gator|alligator blood|mode, alligator blood mode"
    SCAR = """
        scar, scar note|notes|tissue, log|mark|call|file|chalk that|it|this one|hand? up? as? a punt|cooler
    """
    BANK = """
        confidence bank|banked, bank that|this|it, in|into|for|to the bank, bank :, conf bank, confidence :
        put it|that|this in the bank
    """
    NOTE = """
        memo|note, note :|that|this, note to self, make|take|add|save a note, quick note, remind me to
        remember to|that, write|jot this|that? down
    """
    READ = "read|note|notes on|for|about, read :, new read, add a? read"
    UNDO = """
        undo|scratch
        scratch|strike|undo|ignore|delete|cancel|forget|disregard|scrap|remove|erase that|it|this
        scratch|undo|ignore|delete|cancel|scrap|remove the|my|that? last one|entry|message|thing?
        take that back, never mind that, nevermind that, bin|drop|lose that|the last entry|one|note|message
    """
    REDO = "redo, undo the undo, put it|that back"
    CORRECTION = """
        actually|correction|edit|sorry|oops|whoops|typo|meant|miscounted|misspoke|*|fix|amend, i meant
        my bad|mistake, make that, should say|read, should have said, it|that should be, no wait, wait no
        tell a lie, got that|it wrong, change that|it to, said|told|typed it|that hand? wrong
        i? forgot to say|mention|add
    """
    THAT_HAND = "that|last|previous|same hand|hh|pot, that last hand|hh|one"

    # What can be looked up.
    STANDINGS = """
        net|status|pnl|standing, where am i, where do i stand, where i am|stand, where are we, how am i doing
        how much am|have|did|do i, what am i at|up|down|on|in
        am i up|down|ahead|behind|winning|losing|even|stuck, p and l, for how much
        the damage|score|numbers|tally, my numbers, how long have i, how are we doing|looking
        who 's|is at|on the|my table, who 's|is seated|here|left, how 's|is my|the night|session
        how deep am i, how many bullets|buyins, how am i looking|getting, how much i am, where i am at
        what i am in for|at|up|down, how i am doing, what is|'s the damage, total in, how much in
        in for how much, my balance|total|profit, how much i am in for|up|down
        leave|leaves me for|on the? night|tonight|today, session total|result|net|status
    """
    PROFILE = """
        file|profile|reads|info|intel|scout|notes, do|have we|i|you have|got|know on|about
        we|i|you have|got|know on|about, we got on, anything|info|intel on
        profile|file|dossier|history|book|scoop|rundown|reads|scouting on|for|of|with?, who is|'s
        tell|remind me about, the read on, my|our|any|your read|reads|notes on, how does
        's file|profile|deal|story, the deal with, the story with|on, anything on file for|on
        have we|i|you on, we have got? on, told you about, know about, got on, remind me of|on, the goods on
        we have any? notes|reads|info on, i have any? notes|reads on, said about
    """
    STATS = """
        hourly|winrate|stats|results|downswing|downswings|bb/hr|bb/hour, win rate, per hour
        make|win|earn an hour, risk of ruin, standard deviation, all in luck|ev
        best|worst venue|day|stakes|session|night|game, how many sessions|hours
    """
    LEAKS = "leak|leaks"
    RECAP = "recap|summary|summarize|summarise, sum up, sum it up"
    REVIEW = """
        review|analyze|analyse, go over, how did i play, did i play that|it|this, what would you have done
        was that a punt|mistake|cooler, what do you think of|about that|the hand|line|play
        your opinion|take|verdict
    """
    FIND = """
        find|search, my|the|all|recent|last|biggest|any hands, list hands, hands with|against|where|vs|from
    """
    TALK_MODE = """
        talk|chat mode, let 's just talk|chat, no more poker talk?, enough poker, exit|leave poker mode
    """
    POKER_MODE = "poker mode"


VOCABULARY = Lexicon({tag: tag.value for tag in Tag if isinstance(tag.value, str)})


@cache
def tags(names: str) -> tuple[Tag, ...]:
    return tuple(Tag[name] for name in names.split())


# Most pressing first.
FEELINGS = tags("DESPAIR CHASING TILT TIRED BORED ANXIOUS LOW CONFIDENT FEEL")
HAND_TALK = tags("PLAY PLACE STREET POKER CARDS")
# What can follow a person who is the subject of a clause.
VERBS = tags("""
    PLAY ACT IS WAS HAVE DO LEFT ARRIVED SIT AGAIN SAID REBUY ADD_ON BUY_IN BUST CASH_OUT STANDING NAMED
    TABLE_CHANGE STACKED_ME
""")
