"""The words for cards falling, chips moving and pots being won."""

from lyra.language.hands.words.terms import Kind

Entries = dict[tuple[Kind, str], str]
_PLURALS = "aces|kings|queens|jacks|tens|nines|eights|sevens|sixes|fives|fours|threes|deuces"

_DEALING: Entries = {
    ("street", "preflop"): "preflop|pre|pf, pre flop, before the flop, hole cards :",
    ("street", "flop"): "flop|flops|otf|flopped|flob|flap",
    ("street", "turn"): "turn|turns|ott|turned|tern|trn, fourth|4th street, turn card, 4th st",
    ("street", "river"): """river|rivers|otr|rivered|riv|rvr, fifth|5th street, last|final card, on the end
        river card, 5th st, ribber""",
    ("streets", ""): "every|each street, all? three|3 streets, all streets, all the way",
    ("board", "whole"): "board|boards|bored, community cards, it comes|came|falls|fell, next card",
    ("board", "rest"): """runout|runouts, board? run|runs|ran|running out, board? runs|ran
        turn and|/ the? river, turn river, turn/river, runner runner, last two cards""",
    ("run", "first"): """top|first|1st|upper board|run|runout|one|time, board|run 1|one|a :|is|was|comes, b1 :
        top :, on the top, up top, top is|was|comes|gets, first flop, first|top runs|ran|comes|came out?""",
    ("run", "second"): """bottom|second|2nd|lower|other board|run|runout|time, second|2nd|bottom one, b2 :
        bottom :, board|run 2|two|b :|is|was|comes, on the? bottom, bottom is|was|comes|gets, second flop
        second|bottom runs|ran|comes|came out?""",
    ("blank", ""): "blank|blanks|brick|bricks|bricked|blanked|dud|rag|rags, low|small card",
    ("blank", "c"): "club",
    ("blank", "d"): "diamond",
    ("blank", "h"): "heart",
    ("blank", "s"): "spade",
    ("texture", "offsuit"): "offsuit, off suit",
    ("texture", "suited"): "suited",
    ("texture", "rainbow"): "rainbow",
    ("hold", ""): """have|has|had|having|hold|holds|held|dealt, pick|picks|picked|picking up
        look|looks|looked|looking down at|to?, wake|wakes|woke up with|to, peel|peeled|squeeze|squeezed back
        hand|cards is|was|are|were|:, hole cards, played|play|plays|see, dealt to hero
        look|looks|looked down and? see|saw|find|found, find|found myself with, receive|received, got dealt
        holding of, sitting with|on, rocking""",
    ("show", ""): """show|shows|showed|shown|showing|tables|tabled|reveals|revealed|exposes|flashes|flashed
        turn|turns|turned|flip|flips|flipped|roll|rolls|rolled over|up, flips|flipped
        show|shows|showed up with, show|shows|showed down|me|us, fast roll|rolls|rolled
        slow roll|rolls|rolled, slowrolls|slowrolled, turn|turns|turned over his|her cards
        wakes|woke up with it, open|opens|opened his|her hand|cards, produces|produced, announces""",
    ("hit", ""): """
        hit|hits|hitting|spike|spikes|spiked|bink|binks|binked|catch|catches|caught|drill|drills|drilled
        give|gives|gave|giving, improve|improves|improved to, fill|fills|filled""",
    ("made", "0"): """ace|king|queen|jack|ten|a|k|q|j high, air|nothing|worse, total|complete|stone|pure bluff
        missed|busted|bricked|whiffed flush|straight|combo? draw|fd|gutshot|oesd
        missed|busted|bricked|whiffed club|heart|spade|diamond? draw|fd|gutshot|oesd""",
    ("made", "1"): "top|middle|bottom|second|2nd|third|3rd|one|over|under pair, overpair|tptk|tp|underpair",
    ("made", "2"): "top|bottom? two|2 pair|pairs|pear, top|bottom two, 2p|2pr, aces|kings|queens up",
    ("made", "3"): f"top|middle|bottom? set, trips|trip, three|3 of a kind, three {_PLURALS}",
    ("made", "4"): "nut? straight|strait|str8, broadway|wheel",
    ("made", "5"): "nut? flush",
    ("made", "6"): f"full house, boat|fh, {_PLURALS} full",
    ("made", "7"): f"quads|quad, four|4 of a kind, four {_PLURALS}",
    ("made", "8"): "straight|royal flush, royal",
    ("made", "9"): "nuts",
    ("other", "draw"): """nut|straight? flush|straight draw|draws, open ended straight? draw?
        fd|nfd|oesd|gutshot|gutter|wrap, turn|turns|turned out, my|his|her turn, in turn, heads up
        out of position, in position, pot control|odds|committed, check raise range, continuation range
        to act, calling station, good spot|card|flop|turn|river|news|game|thing|time|luck|hand|price|read
        side pot, open seat|ender, 3|three|4|four bet range|ranges|frequency|pot|sizing
        3bet|3b|4bet|4b|cbet|opening|calling|betting|raising range|ranges|frequency|sizing|pattern
        imagine my|his|her, can imagine, won|win it all? back, run|ran the numbers|math|maths
        as a bluff|semibluff|blocker
        single raised pot, srp|3bp|4bp, of the night|session|day|evening|trip|week|month""",
}

_BETTING: Entries = {
    ("verb", "fold"): """fold|folds|folded|folding|f|foldz, lay|lays|laid|layed it|them? down
        let 's? it|them go, throw|throws|threw it|them away, get|gets|got out of the way
        release|releases|released|passes, bin|bins|binned|ditch|ditched|pitch|pitches|pitched
        get|gets|got away from, hero fold|folded, laydown, bail|bails|bailed, snap fold|folds|folded
        give|gives|gave it up, fault|faults|foldt, throw|throws|threw my|his|her hand|cards away?
        toss|tosses|tossed it|them away?, dump|dumps|dumped it|them, pass|passed, get|gets|got out
        chuck|chucks|chucked it|them away?
        drop|drops out, step|steps aside, let 's? the|my hand go, lay|lays|laid the|my hand down""",
    ("verb", "surrender"): """give|gives|gave up, surrender|surrenders|surrendered
        done with it|the|this hand?, wave|waves|waved the white flag""",
    ("verb", "lead"): "donk|donks|donked|donking bet|bets|lead|leads?",
    ("verb", "muck"): "muck|mucks|mucked|mucking",
    ("verb", "check"): """check|checks|checked|checking|x|chk|ck|czech|cheque|cheques|chex back|behind|dark?
        xb|x/b, check|checks|checked it back|over?, knuckle|knuckles|knuckled|taps|tapped
        check|checks|checked my|his|her option""",
    ("verb", "checks_around"): """check|checks|checked|x it? around|through|round|down, check check
        x/x|xx|x/x/x|check/check""",
    ("verb", "call"): """call|calls|called|calling|c|cal|flat|flats|flatted|flatting|peel|peels|peeled|cc
        snap|snaps|snapped|snapcall|snapcalls it? off?, snap|flat|smooth|over call|calls|called
        overcall|overcalls|overcalled, call|calls|called it|him|her|me? off|down
        come|comes|came|tag|tags|tagged along, float|floats|floated, hero call|called
        defend|defends|defended|defending, stick|sticks|stuck around, look|looks|looked him|her|me up
        calldown, call|calls|called all in, flick|flicks|flicked it in, stay|stays|stayed in, calld|cald
        cold call|calls|called, snapped|snap it off, take|takes|took a flop, see|sees|saw the|a bet
        match|matches|matched it, obliges, make|makes|made up the small? blind""",
    ("verb", "pay"): "pay|pays|paid it|him|her|me|us? off, pay|pays|paid him|her|me",
    ("verb", "limp"): """limp|limps|limped|limping|overlimp|overlimps|overlimped|l in|behind|along?
        open|over limp|limps|limped, complete|completes|completed
        throw|threw|put in the extra dollar|chip|chips|two|2""",
    ("verb", "bet"): """bet|bets|betting|betted|b|bes|bats|lead|leads|led|leading|stab|stabs|stabbed
        cbet|cbets|cbetted|cb|cbetting, c|see|continuation|value|block|probe|over|down|lead bet|bets|betting
        fire|fires|fired|firing|barrel|barrels|barreled
        barrelled|overbet|overbets|probes|downbet|vbet|bluffs|bluffed, double|triple barrel|barrels|barreled
        semi bluff, blast|blasts|blasted|bombs|bombed, bed|bat, bet|bets out, take|takes|took a stab
        go|goes|went for value, fire|fires|fired away, overbetted, bet|bets into him|her|me
        size|sizes|sized up|down to""",
    ("verb", "continue"): "continue|continues|continued",
    ("verb", "raise"): """raise|raises|raised|raising|r|rays|raze|minraise|minraises|minraised
        make|makes|made|making it, bump|bumps|bumped|pop|pops|popped|kick|kicks|kicked it up?
        raise|raises|raised it up?, iso|isos|isolate|isolates|isolated|iso'd, iso raise|raises|raised
        click|clicks|clicked it back?, race|races to, raise|raises|raised me|him|her, jack|jacks|jacked it up
        up|ups|upped it, min click|clicks|clicked""",
    ("verb", "open"): """open|opens|opened|opening|rfi|2b, open raise|raises|raised, open|opens|opened it up?
        come|comes|came in for, bring|brings|brought it in""",
    ("verb", "reraise"): """reraise|reraises|reraised|rr|squeeze|squeezes|squeezed
        sqz|repop|repops|repopped|repot|repots|repotted, re raise|raises|raised|pop|pops|pot|pots|potted
        3|4|5|three|four|five|free|tree bet|bets|betted|betting, 3b|4b|5b|6b|3bet|4bet|5bet|3bets|4bets
        5bets|3betted|4betted|3b'd|4b'd|3bet'd|threebet|threebets|3betting, come|comes|came over the top""",
    ("verb", "pot"): "pots|potted it?, pot it",
    ("verb", "shove"): """
        shove|shoves|shoved|shoving|jam|jams|jammed|jamming|allin|ai|aipf|push|pushes|pushed all? in?
        go|goes|went|going|move|moves|moved? all in|inn, rip|rips|ripped|stick|sticks|stuck it all? in?
        ship|ships|shipped it? in, ships it, open|re shove|shoves|shoved|jam|jams|jammed
        reshove|reshoves|reshoved|rejam|rejams|rejammed, put|puts|putting him|her|me|them|us all? in
        pile|piles|piled it? in?, all in bet, move|moves|moved|moving in, announce|announces|announced all in
        all inn|and, stuff|stuffs|stuffed it? in?, lump|lumps|lumped it? in, set|sets him|her|me in
        open rip|rips|ripped, yolo, ship|ships|shipped it for""",
    ("verb", "all_in_together"): """get|gets|got|getting it all? in, gii, stack|stacks|stacked off
        all the money|chips goes|went|go in, money|chips|stacks goes|went|go|gets|got in, it all goes|went in
        get|gets|got stacks|money|chips in, get|gets|got all? of? my|the|our|his chips|money|stack in""",
    ("verb", "check_call"): "x/c|xc|c/c|check/call|checkcall|checkcalls|checkcalled, check call|calls|called",
    ("verb", "check_fold"): "x/f|xf|c/f|check/fold|checkfold|checkfolded, check fold|folds|folded",
    ("verb", "check_raise"): """
        x/r|xr|c/r|cr|check/raise|checkraise|checkraises|checkraised|x/r'd|x/r's|xr'd|c/r'd
        check raise|raises|raised|rays""",
    ("verb", "check_shove"): """x/j|xj|x/jam|x/shove|x/ai|crai|xrai|check/shove
        check jam|jams|jammed|shove|shoves|shoved""",
    ("verb", "limp_call"): "l/c|limp/call, limp call|calls|called",
    ("verb", "limp_fold"): "l/f|limp/fold, limp fold|folds|folded",
    ("verb", "limp_raise"): "l/rr|l/r|lrr|limp/raise, limp re? raise|raises|raised|reraise|reraises|reraised",
    ("verb", "bet_call"): "b/c|bet/call",
    ("verb", "bet_fold"): "b/f|bet/fold",
    ("size", "25"): "quarter|1/4 of? the? pot",
    ("size", "33"): "one? third|1/3|1/3rd of? the? pot, 1/3p",
    ("size", "50"): "half|1/2 of? the? pot, 1/2p|hp",
    ("size", "67"): "two|2 thirds of? the? pot?, 2/3|2/3rds of? the? pot, 2/3p",
    ("size", "75"): "three|3 quarters|quarter of? the? pot?, 3/4 of? the? pot, 3/4p",
    ("size", "100"): "full pot, pot sized|size bet, psb, size of the pot",
    ("size", "200"): "twice|double the? pot",
}

_RESULTS: Entries = {
    ("result", "won"): """
        win|wins|won|winning|scoop|scoops|scooped|collect|collects|collected|winner|drag|drags|dragged
        take|takes|took|taking it|this|that one? down, take|takes|took down, take|takes|took it
        take|takes|took the pot|lot, rake|rakes|raked it? in, pick|picks|picked it up
        pick|picks|picked up the pot|blinds, steal|steals|stole it
        stole|nicked|pinched|steal|steals the blinds|pot, get|gets|got the pot
        get|gets|got paid, get|gets|got it through, hold|holds|held up, fade|faded it
        hold|holds|held on to win, win|wins|won it, ship|shipped the pot, take|takes|took the money
        get|gets|got max|maximum value, book|booked a win, wan, take|takes|took his|her whole|entire? stack
        get|gets|got his|her whole|entire? stack, pull|pulls|pulled in, got the lot
        double|doubles|triple|triples up|through, doubled|tripled up|through?""",
    ("result", "mine"): """ship|shipit it?
        pot|chips|it is|was|gets|comes|goes|came? pushed|shipped? my|our way, pot goes|went to me|us|hero
        pot is|was mine|ours, dealer? pushes|ships|pushed|shipped me|us the pot, no callers|takers
        nobody|noone calls|called, no one calls|called, called by worse, bluff? gets|got through
        it works|worked, easy game, worked, pot 's mine|ours, shipped it to me, mine all mine
        pot is|was awarded to me|hero, take down the pot uncontested, chips come|came my|our way
        get|got the win|double, get|got the full double, mhig, i will take it, i will take that
        ran|runs|run out? clean, they hold|held up?""",
    ("result", "holds"): "good, is|was|are|were|am|'s best|good, kicker plays|played",
    ("result", "lost"): """lose|loses|lost|looses|bust|busts|busted|busto, go|goes|went broke|bust|down
        double|doubles|doubled him|her|them|villain up, do|does|did not hold, drawing dead
        there goes|went my stack, second best, goes|went his|her way, i loose, get|gets|got shown the bad news
        lose|loses|lost it all, did my|the stack|lot|money, doubled|double up the? villain
        pot goes|went to him|her, pay|paid the man, mhing, losing
        buyin|bullet gone, buy in gone""",
    ("result", "no_good"): "no|not good, not enough, no bueno",
    ("result", "glad"): "yay|phew|whew|woohoo|woot|boom|sweet|hooray|yes",
    ("result", "sorry"): "ouch|ugh|oof|argh|yuck|brutal|cooler|doh|dammit|crap|fml, oh well, bad beat",
    ("result", "beats"): """
        beat|beats|>|stacked|felted|felts|cracks|cracked|crack|coolered|coolers|outkicked|outkicks
        outdraws|outdrew|outdrawn|outflopped, stack|stacks|felt|rivers|rivered|busts him|her|me|them|us""",
    ("result", "chopped"): """chop|chops|chopped|chopping|split|splits|tie|tied|quartered it? up?
        one each|apiece, win|won|take|took one each|apiece, each win|won|take|took one, get|got half
        win|won one and? lose|lost one, split|splits the? pot, chop|chopped the pot, same hand
        go|went halves, ask|asks|asked|agree|agrees|agreed to chop""",
    ("result", "improved"): """get|gets|got there, suck|sucks|sucked out, fill|fills|filled up
        run|runs|ran me down""",
    ("result", "missed"): """miss|misses|missed|whiff|whiffs|whiffed, no help|luck
        do|does|did not improve|hit|pair, never improve|improved, is|was no help, brick|bricks|bricked out
        do|does|did not get there, counterfeited, come|comes|came up empty
        no ace|king|queen|jack|set|flush|miracle|love for me|us""",
}

PLAY: Entries = {**_DEALING, **_BETTING, **_RESULTS}
