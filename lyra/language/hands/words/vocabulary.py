"""The words of a told hand, each with its part in the grammar. A new phrasing is one more entry here."""

from lyra.language.hands.words.vocabulary_of_play import PLAY, Entries
from lyra.language.lexicon import Lexicon

_WHO: Entries = {
    ("subject", "hero"): "i, hero, h, our hero, yours truly, op",
    ("subject", "we"): "we",
    ("subject", "we_all"): "we both|all|each, both|all of us",
    ("subject", "he"): "he, main? villain|vill|vil, v, mv, my|our? opponent|opp|oppo",
    ("subject", "she"): "she",
    ("subject", "they"): "they",
    ("subject", "who"): "who",
    ("subject", "other"): """someone|somebody else?, another player|guy|person|one|villain, one other
        other player|guy|one|villain|person|caller|limper|dude|bloke, next player|guy|person
        first|second|third|1st|2nd|3rd player|guy|caller|limper|villain, one of them
        one of the blinds|limpers""",
    ("subject", "raiser"): """original|initial|preflop|pf? raiser|opener|aggressor|bettor, pfr, pfa
        original|initial better, 3bettor, 3|three bettor
        player|guy|one|villain who initially|originally|first? raised|opened""",
    ("subject", "crowd"): """everyone|everybody else?, they all|both, both of them, both players|villains?
        all of them, all others?, rest, whole table, field, all three|four|3|4""",
    ("subject", "blinds"): "both? blinds",
    ("object", "hero"): "me, us, myself",
    ("object", "he"): "him, them",
    ("owner", "hero"): "my, our, mine",
    ("owner", "he"): "his, their",
    ("owner", "she"): "her, hers",
    ("person", "player_on_my_right"): """player|guy|person|man|lady to|on my direct|immediate? right
        player|guy before me""",
    ("person", "player_on_my_left"): """player|guy|person|man|lady to|on my direct|immediate? left
        player|guy after|behind me, player|guy next to me""",
    ("person", "short_stack"): "short|small stack|stacked",
    ("person", "big_stack"): "big stack, chip leader",
    ("count", "call"): "caller|callers",
    ("count", "limp"): "limper|limpers",
    ("count", "players"): "other|more? players|people|others|guys|villains|opponents, of them",
    ("count", "ways"): "way|ways, of us, outs|outer, times|streets|hands|hours|minutes|mins|years|orbits",
    ("count", "handed"): "handed|max",
    ("position", "UTG"): "utg, under the? gun, u t g, first to act preflop|pre, under gun",
    ("position", "UTG+1"): """utg+1|utg1|+1, utg|+ +1|1, utg +|plus 1|one, under the gun +1|1|one
        under the gun plus|+ 1|one""",
    ("position", "UTG+2"): """utg+2|utg2|+2, utg +2, utg +|plus 2|two, under the gun +2
        under the gun plus|+ 2|two|to""",
    ("position", "EP"): "ep|ep1|ep2, early position|pos|seat, up front, from early",
    ("position", "MP"): """mp|mp1|mp2|mp3|mp+1|mp+2|utg+3|utg3|utg+4, utg +3, middle|mid position|pos
        early|late middle position""",
    ("position", "LJ"): "lj|lojack|lowjack|lojak, lo|low jack, three|3 off|from the button",
    ("position", "HJ"): """hj|hijack|highjack, hi|high jack, two|2 off|from|before the button
        hyjack, hi jak""",
    (
        "position",
        "CO",
    ): """co|cutoff|c/o, cut off, one|1 off|from|before the button, right of the button, cutt off
        cuttoff|cuttof|cutof""",
    ("position", "LP"): "lp, late position|pos, from late",
    ("position", "BTN"): """btn|bu|button|otb|bttn|butten, dealer button|position, dealer seat|spot
        off the button""",
    ("position", "SB"): "sb|smallblind, small|little blind|blinds|blend|blond, small bind|line",
    ("position", "BB"): "bb|bigblind, big blind|blend|blond|bb, big bind|line, b b",
    ("position", "STRADDLE"): "straddle|straddler|str|strad, third|3rd blind",
}

_SETTING: Entries = {
    ("game", "NLH"): "nl|nlh|nlhe|holdem|hold'em, no limit, hold em, texas",
    ("game", "PLO"): "plo|plo4|omaha, pot limit omaha, p l o, 4|four card plo|omaha",
    ("game", "PLO5"): "plo5|5plo|5card, 5|five card plo|omaha, plo 5 card",
    ("game", "PLO6"): "plo6, 6|six card plo|omaha",
    ("game", "PLO8"): "plo8|o8, plo|omaha hi|high lo|low, plo|omaha hi/lo|8",
    ("game", "BigO"): "big o",
    ("game", "LHE"): "lhe, fixed limit",
    ("game", "SD"): "short deck, shortdeck",
    ("setup", "bomb"): "bomb pot|pots?, bombpot",
    ("setup", "double"): "double|dbl|two|2 board|boards, db",
    ("setup", "double_bomb"): "dbbp",
    ("setup", "twice"): "run|ran|runs|running|go|went it? twice, rit, run|ran it two|2 times",
    ("setup", "straddle"): "straddles|straddled|straddling|restraddles|restraddled",
    ("setup", "ante"): "ante|antes|anted, big blind ante, bb ante",
    ("setup", "post"): "post|posts|posted the|my? small|big blind, post|posts|posted the? sb|bb?",
    ("money", "effective"): "eff|effective|effectively|deep stack|stacks?, stacks",
    ("money", "stack"): "stack|stacks size|sizes, stack, behind, in front, in chips, covers|cover|covered",
    ("money", "pot"): "pot, in the middle|pot, pot size",
    ("money", "final_pot"): "final|total|main pot",
    ("money", "rake"): "rake|raked",
    ("money", "jackpot_drop"): "jackpot|promo|bbj drop?",
    ("money", "tip"): "tip|tips|tipped|toke|toked the? dealer?",
    ("money", "gain"): """profit|profited|net|netted|nets|plus|+|gained|result|results
        pocketed|banked|cleared, to the good, in profit, made|won|earned me|us""",
    ("money", "loss"): """loss|minus|negative|gone, cost|costs|costing me|us|hero?
        dropped|torched|punted|spewed|donated|blew, lighter by, out of pocket, down the drain
        burned|burnt|lit, set me back, ran me, there goes|went""",
    ("money", "from_them"): "off|out of? him|her|them|villain, off the|that|this",
    ("money", "from_me"): "off|out of? me|us",
    ("money", "up"): "up|ahead|richer",
    ("money", "down"): "down|stuck|poorer|lighter",
    ("money", "more"): "more, on top",
    ("money", "elsewhere"): """bought|buy|buys|buying in, buyin|rebuy|rebought|rebuys|reload|reloaded|into
        top|topped up|off, cash|cashed out, sat|sit|sitting down, down|up to, add|added on""",
    ("scope", "hand"): "on|for|in|from the|that|this hand|one, that|this one, on it, all told",
    ("scope", "session"): """tonight|today|overall, so far
        on|for the|this session|night|day|trip|week|month|year, the|this session|night|day|evening|trip
        this week|month|year""",
    ("watched", ""): """not in the|this|that? hand|pot, not in this|that one, not in it, not involved
        not my hand, watched|watching|observed|witnessed|railed|railing|spectating, out of the|this hand
        sat|sitting this one? out, hand between, not dealt in, already folded, not playing this one|hand
        not part of, from the rail, just saw, saw this|a hand, saw this, not mine, not me, was|am not in
        i was out, i am out of, sat out, sitting out, i had already? folded
        between two|2 other players|guys|regs, not involving me, without me, not a hand of mine
        someone else 's hand, other people 's hand, spectator, from the sidelines, as an observer
        observed hand""",
}

_UNREAL: Entries = {
    ("modal", ""): """should|would|could|might|may|will|can|must|ought|shall
        going|about|ready|supposed|meant to, want|wants|wanted|wanting|plan|plans|planned to|on
        planning|intend|intending|intended|need|needs|needed to|on
        try|tries|trying|tempted|looking|prepared|afraid to
        scared|likes|loves|tends|tend|liked|enough|room to, think|thinks|thinking|thought about|of
        consider|considers|considered|considering|debate|debated|debating
        usually|always|never|normally|often|sometimes, typically|rarely|generally|almost|nearly|constantly
        keep|keeps|kept getting, to induce, in order to, has|have|had|'s been
        capable of, known to, prefer
        rep|reps|repping|represent|represents|representing|block|blocks|blocking|blocker|blockers, without
        only beat|beats|beating, losing to, ahead of, worried|scared|afraid about|of, drawing to
        need|needs|needed, nothing but""",
    ("wish", ""): """hope|hopes|hoping|hoped|wish|wishing|pray|praying|expect|expects|expecting|expected|worry
        worried|fear|wonder|wondering|wondered|doubt|doubted|whether|unless|hopefully, in case, waiting for
        to get|make|let him|her|them, want|wanted|wants him|her|them|me""",
    ("habit", ""): """a lot, too much|often|many|wide|light|loose, any two|2 cards?
        every|most|many hand|hands|pot|pots|time, wide|everything|anything|premiums|frequently
        all night|day|session|evening, all the time, lots of, a few|couple of? times, several|many times
        times already, for an|the? hour|hours|ages|orbits""",
    (
        "if",
        "",
    ): """if, even if, whenever, next time, otherwise, most of the time, according to, best|worst case
        we? rabbit hunt|hunts|hunted, against a? good|better|tighter|different|other player|players""",
    ("suppose", ""): """hypothetically|hypothetical|theoretically|imagine|supposing|pretend, what if|about
        let 's say|assume|suppose, in theory, say i|you|we|hero have|had|am|open|raise|get, suppose you|hero
        suppose i|we have|had|am|open|raise|get|hold, dreamt|dreamed, quiz
        in a video|book|podcast|dream, on tv|youtube, my? plan is to""",
    ("ask", ""): """what|how|why|equity|odds|thoughts, do|did|does|am i|you|we
        is|was it|that|this ok|a|bad|good|right|ever, can|could|would|do you""",
    ("not", ""): "not|nobody|neither, no one, instead of, rather than, as opposed to",
    ("belief", ""): """
        think|thinks|thought|thinking|guess|guessing|figure|figured|figuring|feel|feels|felt|believe
        believes|suspect|assume|assumed|assuming|reckon|reckoned
        sure|convinced|know|suppose|maybe|probably|perhaps
        possibly|likely|either|say|says|said|claims|claimed|swears|seems|obviously|clearly
        look|looks|smells like, tells|told me""",
    ("range", ""): """put|puts|putting him|her|them|villain|v on, his|her|their range, villain|v 's range
        range is, put in on""",
    ("earlier", ""): """earlier|previously|previous|ago|yesterday
        last hand|orbit|time|week|night|session|month, hand|orbit before, in the past, history, i have seen
        have seen him|her, last two|three|few|couple|2|3 of? times|hands|orbits, other day|night, hand prior
        prior hand, watched|seen him|her, a hand where""",
    (
        "next",
        "",
    ): """very? next hand|orbit, hand|hands|orbit|orbits later, another hand, hand 2, hand number two
        after this|that hand""",
    ("correct", ""): """actually|correction|sorry|oops|edit|typo|whoops|rather, no wait|sorry, wait no?
        i mean|meant, make that, scratch that, my bad|mistake, come to think of it, on second thought
        i misspoke, no no, hang on, tell a lie, should have said, change it|that to, fix :""",
}

_GLUE: Entries = {
    ("be", ""): "am|is|are|was|were|'s|=|being|sitting|sat|seated|sits|sit",
    ("get", ""): "get|gets|got|getting|gotten",
    ("do", ""): """make|makes|made|making|find|finds|found, put|puts|putting in|out, throw|throws|threw in|out
        go|goes|went for|with, flick|flicks|flicked|toss|tosses|tossed in, slide|slides|slid out""",
    ("link", "in"): "in|on|at, pos|position is|was|to",
    ("link", "from"): "from, out of",
    ("link", "to"): "to, around|round|back|over to",
    ("link", "for"): "for",
    ("link", "of"): "of",
    ("link", "by"): "by",
    ("link", "with"): "with|holding",
    ("link", "vs"): "vs|against|v/s, up against, run|runs|ran|running it? into, walk|walked|walks into",
    ("link", "after"): "after|facing|face|faces|faced|over",
    ("link", "also"): "so|as does|do|did",
    ("link", "which"): "which|it|that|there",
    ("and", ""): "and|then|before, and then",
    ("but", ""): """
        but|so|anyway|anyways|however|instead|because|since|although|though|when|until|while|whereupon""",
    ("article", "a"): "a|an|another|some, a few",
    ("article", "the"): "the|this",
    ("filler", ""): """just|also|again|about|around|like|only|out|roughly|approx|approximately|~|ish|still|now
        um|uh|er|erm|well|ok|oh|yeah|kinda
        really|very|pretty|right|even|insta|instantly|eventually|finally|cold, kind|sort of, what a|an
        guess what, what 's up, what|how happened|happens, of course, you know, or so, as well, a bit|little
        something like, i think|guess that, decide|decides|decided|elect|elects|elected|opt to
        opts|opted|choose|chooses|chose|proceed|proceeds|proceeded to
        have|has|had|got|forced|happy|managed|manage|manages to, end|ends|ended|wind|winds|wound up
        go|goes|went ahead and, do|does|did|min|mini|tank|sigh|hero'd|crying|*|"|'|#|action
        bloody|freaking|fucking|frickin|damn|effing, good old, literally|basically|honestly
        go|goes|went ahead, straight away, right away, once more, in the end, at this point
        forgot|meant to say|mention|add""",
}

VOCABULARY = Lexicon({**_WHO, **_SETTING, **_UNREAL, **_GLUE, **PLAY})
