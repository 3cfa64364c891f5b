"""Everyday words, which are not taken for a handle on their own say-so."""

_EVERYDAY = frozenset(
    """
    able above absolute accept across act action add adjust admit advice afford afraid afternoon ago agree
    ahead air airport all allow alone along amazing among amount angle annoy another answer any anymore
    anything anywhere apart apologize app appear approach area argue arm arrive as aside ask asleep ass assume
    attempt attention attitude available avoid awake away awesome awful awkward baby back bad bag balance bank
    barely bargain base bear beat beautiful become bed beg begin behave belief below bench beside best better
    between big bit bite bizarre blame blank blast bleed bless blink block bloody blow body boil bonus book
    both bother bottle bottom bounce box boy brain brand brave bread breath breathe brew brick brief bright
    brilliant bring broke broken brr brutal buffet bug build bunch burn bus business busy button buy cake calm
    came camera cancel car card care carpet carry case cash catch caught cause certain chair challenge chance
    change character charge chat cheap cheat cheer cheese chicken chief child children chill choice choose
    city claim class clean clear clearly clever click climb clock close club coach coat cocktail cold collapse
    collect come comfortable comment common comp company compare complain complete concern confirm confuse
    consider continue control convince cook cool corner correct cost counter couple course cover crack crap
    crash crawl crazy credit creep crew cross crowd cruel crush cry cup curious current curry cut daily damage
    dance danger dare dark date day dead deal dealt dear decent decide decision deep delay delight deny depend
    deserve desk desperate detail determine die diet difficult direct dirty disaster discipline discover
    discuss distance doing dollar door double doubt dozen drag drama draw dread dream dress drift drive drop
    dry dull dumb during dust each eager earlier early earn earth easy eat edge effort eight either else
    embarrass empty end energy enjoy enough enter entertain entire envelope escape especially evening event
    ever every evidence exact excellent except excite excuse exist expect expensive experience explain explode
    extra eye face fact fail faint fair fake fall family famous fancy fantastic far fast fault favorite
    favourite fear feature fee feeder fetch few field fierce fight figure fill final find fine finish firm
    first fishes fit five fix flash flat flight flip float flood flow fly focus folk follow fool foot force
    forever forget forgot form fortune forward found four free freeze fresh friday friend friendly fries
    frighten front full fun funny furniture further future gamble gap garage gather gave general generous
    gentle genuine get getting gift give glad glance gloat glorious go god goes going gonna goodbye goodnight
    gossip grab grand grateful great grin grind gross ground group grow grumble guess guys habit half handed
    handle hang happen happy hard hardly hate head hear heart heat heater heavy held hell hello help her here
    hero herself hide high him himself his history hit hold hole holy home honest honor horrible horror host
    hot hour house huge humble hungry hunt hurry hurt ice idea ignore ill illegal image immediate important
    impress improve include incredible indeed inform innocent insane inside insist instead insult interest
    introduce invite issue itself job join joke journey judge juicy jump justice keen keep kept key kick kid
    kill kind kitchen knew knock know lack ladies lady land language lap large last late laugh lazy lead lean
    learn least leave leg legend lend less lesson let letter level lie life lift light likewise limit limp
    line liquid listen little live lively load lobby locals lock log long look lose loss lot loud love lovely
    low luck lucky lunch luxury machine mad made magic main major make manage manager many massive maths
    matter meal mean measly medium meet meh member memory men mention mercy mess message met middle mild mile
    mind minute miracle misery miss mistake mix mode model modest moment monday money monster month moral
    morning most mostly mountain mouth move movie much mumble murder muscle music mutter mystery name nasty
    naturally near neat need neighbor neighbour neither nerve never new news next nice night nine nits nobody
    nod noise noisy none nonsense noon nor normal nose nothing notice number nurse nut object observe obvious
    occasion odd offend offer office old one ones open opinion opposite option or order ordinary organize
    original other otherwise ouch our outside over owe own pace pack pain panic paper park part partner party
    pass passenger past patience patient pause pay peace peek per perfect period permit person personal phew
    pick picture piece pile pity place plain plan plate pleasant pleasure plenty plot plug pocket point polite
    poor pop popular position positive possible post pour power practice pray precious predict prefer prepare
    present press pressure pretend previous pride print private prize probable problem process profit progress
    promise proper pros proud prove public pull punch punish pure purpose push put puzzle quality quarter
    question queue quick quiet quit race rack radio rain random rare rate rather raw reach react read ready
    real realize reason reasonable recall recent record recover recs refuse regret regs regular relax relief
    remain remark remember repeat replace reply report request rescue respect rest restaurant result retire
    return reveal rich rid ride ridiculous rig ring rise risk ritual road rob roll room rough round routine
    rub rubbish rude ruin rule run rush sad safe salad sand sat satisfy saturday save saw say scary schedule
    score scream screen script search season second secret section security see seem seen select sell send
    sense sentence separate series serious serve server service settle seven several shake shame shape share
    sharp shift ship shit shock shoe shop short shot shoulder shout shrug shuffle shut sick side sigh sign
    signal silence silent silly simple sing single sink situation six size skill skip slap sleep slide slight
    slip slot slow small smart smash smell smile smooth snack sneak sober social soft solo solve somebody
    someone something sometimes song sorry sort soul sound spare speak special speed spend spill spin spirit
    spite split spoil sport spot spread square staff stand stare start starve state stay steady steal step
    stick stiff stomach stop storm story strange stray stream street stress stretch strict strike struggle
    stubborn study stuff stupid style subject succeed such suck sudden suffer suggest suit summary sun sunday
    supervisor supply support suppose surface surprise survive suspect swap swear sweat sweet swing switch
    system take taken talk tank tap taste taxi teach team tear tease tell ten tend tender tense terrible
    terrific test text than thank thanks their them themselves theory thick thin thing think third thirsty
    thought three threw thrill through throw thursday ticket tidy tie time tiny tip title toast together told
    ton tongue took tool top topic toss total touch tough tour tourist tourists tournament tourney toward town
    track trade traffic tragic train travel treat trend trick trio trip triple trouble true trust truth try
    tuesday turn tv twice two type ugly unable unbelievable uncomfortable under understand unfortunately
    unhappy unless unlucky unreal unusual update upset upstairs urge use useful useless usual valid variance
    various vent verdict version vibe victim view village visit voice volume vs wage wait waiter waitress wake
    walk wall wallet wander want war warm warn wash waste watch wave way ways weak wear weather wednesday week
    weekend weird welcome went wet wheel whine whisper whole whom whose wide wifi wild willing win wind window
    winner wipe wisdom wise wish within witness wobble woke women wonderful word work world worry worse worst
    worth wreck write wrong yay year yell yesterday yet yikes young your yours yourself zero zone
    """.split()
)
_ONLY_OF_WORDS = (
    "ing",
    "tion",
    "sion",
    "ness",
    "ment",
    "ously",
    "ally",
    "edly",
    "ings",
    "self",
    "ful",
    "able",
    "ible",
    "ity",
)
_ENDINGS = ("s", "es", "ed", "d", "ing", "in", "ly", "er", "r", "est", "y")


def is_everyday(word: str) -> bool:
    if (
        word in _EVERYDAY
        or (len(word) > 7 and word.endswith("ed"))
        or (len(word) > 5 and word.endswith(_ONLY_OF_WORDS))
    ):
        return True
    # Short names end like words: Fred, Kelly, Carter. So a stem must be a word of some length.
    stems = [word.removesuffix(ending) for ending in _ENDINGS if word.endswith(ending)]
    return any(
        len(stem) > 2 and {stem, stem + "e" * (len(stem) > 3), stem[:-1] * (stem[-1] == stem[-2])} & _EVERYDAY
        for stem in stems
    )
