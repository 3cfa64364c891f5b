"""Everyday words, which are not taken for a handle on their own say-so."""

_EVERYDAY = frozenset(
    """
    able above absolute across act action add afternoon ago agree ahead air airport all allow alone along
    amazing among another answer any anymore anything anywhere app area arm arrive as ask asleep ass available
    avoid awake away awesome baby back bad bag bank barely base beat beautiful become bed begin behave below
    beside best better between big bit bizarre blank blast bleed block blow body book both bottle bottom box
    boy brain brand breathe brick brief bright brilliant bring broke broken brr brutal build bunch burn bus
    business busy buy cake came car card care carry case cash catch caught cause chair chance change charge
    chat cheap cheer child children chill choice choose city class clean clear clearly click climb clock close
    club cocktail cold collect come comfortable comp complete continue control cool corner cost couple course
    cover crap crazy cross crowd crush cry current cut daily dark date day dead deal dealt dear decent decide
    deep depend desk die difficult direct dirty discipline doing dollar door double doubt drag draw dream
    drive drop dry dull dumb during each earlier early earn easy eat edge eight either else empty end enjoy
    enough enter entire especially evening ever every exact excellent except excuse expect expensive eye face
    fact fail fair fall family fancy fantastic far fast favorite favourite feeder few field fight figure fill
    final find fine finish first fishes five fix flat flight flow fly folk follow foot force forever forget
    forgot form forward found four free freeze fresh friday front full fun funny further future gave general
    get getting give glad go god goes going gonna goodbye goodnight grab great grind gross ground group grow
    guess guys half handed hang happen happy hard hardly hate head hear heart heat heater heavy held hell
    hello help her here herself high him himself his hit hold hole holy home honest horrible hot hour house
    huge hungry hurry hurt ice idea ill important incredible insane inside instead interest issue itself job
    join joke juicy jump keep kept key kick kid kill kind knew know ladies lady large last late laugh lazy
    learn least leave leg less let level lie life light limit line listen little live lively load lobby locals
    lock log long look lose loss lot loud love lovely low luck lucky machine mad made main major make manage
    manager many matter mean meet meh member men mention mess message met middle mind minute miss mistake mix
    mode moment monday money month morning most mostly move much music name nasty near need neither never new
    news next nice night nine nits noise noisy none nonsense noon nor normal nothing notice number nut obvious
    odd offer office old one ones open opposite option or order other otherwise ouch our outside over own pace
    pack pain paper park part party pass past patience patient pay peace per perfect person phew pick picture
    piece place plain plenty point poor position possible pour power practice prefer press pressure prize
    probable problem process profit promise proper pros proud pull pure push put quarter question quick quiet
    race rack rain random rare rate rather reach read ready real realize reason recent record recs regs
    regular relax remember rest result return ride ridiculous ring rise risk road room rough round rubbish
    rule run rush safe sat saturday save saw say scary schedule score screen second security see seem seen
    send sense serious server service settle seven several shame shape share shift ship shit short shot
    shuffle shut sick side sign silent silly simple single six size skip sleep slot slow small smart smell
    smooth soft solo somebody someone something sometimes song sound speak special speed spend spin split
    sport spot staff stand start state stay steady step stick stiff stop story strange stream stress stretch
    study stuff style such suck sudden suit sun sunday supervisor surprise sweat sweet swing switch take taken
    talk taste team tell ten tend terrific test text than thank thanks their them themselves thing think third
    thirsty thought three threw through throw thursday ticket tie time tiny together told ton took top total
    touch tough tour tourists tournament tourney toward town track travel treat trick trip triple trouble true
    trust truth try tuesday tv twice two type ugly under understand unfortunately unlucky unreal upstairs use
    usual variance vent vibe view visit voice vs wait waiter waitress wake walk wall want warm warn waste
    watch way ways wear weather wednesday week weekend weird welcome went wet whole whom whose wide wifi win
    wind window winner wise within woke women wonderful word work world worry worse worst worth write wrong
    yay year yet yikes young your yours yourself zero zone
    """.split()
)
_ENDINGS = ("s", "es", "ed", "d", "ing", "in", "ly", "er", "r", "est", "y")


def is_everyday(word: str) -> bool:
    if word in _EVERYDAY or (
        len(word) > 6 and word.endswith(("ing", "tion", "ness", "ment", "ously", "ally"))
    ):
        return True
    # Short names end like words: Fred, Kelly, Carter. So a stem must be a word of some length.
    stems = [word.removesuffix(ending) for ending in _ENDINGS if word.endswith(ending)]
    return any(
        len(stem) > 2 and {stem, stem + "e" * (len(stem) > 3), stem[:-1] * (stem[-1] == stem[-2])} & _EVERYDAY
        for stem in stems
    )
