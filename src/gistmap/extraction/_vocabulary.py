"""The closed classes of English words that the rules go by. Nouns and verbs are lemmas."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# "A number of cells" are cells.
QUANTITY_NOUNS = _words("""
    number variety lot range series couple handful host multitude plenty dozen hundred thousand
    million billion majority array set pair amount
""")

# "A type of memory" is less than memory: these relate two concepts and name none.
KIND_NOUNS = _words("""
    type kind form sort class category example instance part component element aspect feature
    version subtype subset portion piece member
""")

# Alone, or with nothing but a vague adjective, these name no concept.
EMPTY_NOUNS = QUANTITY_NOUNS | KIND_NOUNS | _words("""
    discipline field city theory thing way order case fact point matter issue question answer
    problem reason result effect impact influence purpose role function use need idea concept term
    word name sense basis level degree extent rate size percent percentage half third quarter
    total average rest remainder other one ones something anything nothing everything someone
    anyone everyone somebody nobody anybody everybody people person individual man woman time day
    week month year decade century hour minute second moment period today tomorrow yesterday night
    morning evening afternoon end beginning start middle top bottom side front back place area
    region location position direction step stage phase process method approach technique system
    model structure factor condition situation circumstance context event change difference
    similarity increase decrease ability capacity tendency chance possibility opportunity option
    choice attempt effort goal aim focus view perspective importance presence absence lack
    addition combination relationship relation connection link source cause consequence outcome
    response benefit advantage disadvantage characteristic property quality nature detail item
    object subject topic list paper article chapter section page figure table study research work
    author researcher scientist expert finding evidence report review analysis discussion
    conclusion introduction summary abstract overview note tip help course turn contrast
    comparison regard respect general particular example exception manner means mean group unit
    material substance activity action practice pattern trend variation measure measurement
    content kind stuff bit deal lot sign key world life line hand whole self definition
    description explanation statement assumption suggestion site website post comment reader click
    link mile kilometer meter foot inch pound dollar km mph mi ft etc al implementation procedure
    framework scenario default
""")  # fmt: skip

# After "this" or "these", these usually mean the subject of the sentence before.
SUMMING_NOUNS = _words("""
    process structure system method technique approach theory model condition disorder substance
    molecule organism hormone drug species region algorithm tool
""")

# These say how many, which, or how good, and never what kind.
VAGUE_ADJECTIVES = _words("""
    other another such same different various several many much more most few fewer less least
    certain particular specific own only very whole entire single multiple numerous additional
    further first second third fourth last next final previous following former latter above main
    major important significant key typical usual actual real true possible potential likely
    similar given so-called respective overall total remaining corresponding appropriate good
    better best great greater greatest bad worse worst new recent current famous well-known known
    simple basic distinct separate unique individual enough little necessary essential crucial
    useful interesting original initial resulting related relevant available common subsequent
    aforementioned proposed present
""")

# These are vague too, and also narrow a subject.
SIZE_ADJECTIVES = _words("large big huge immense enormous vast tiny surrounding today")

# With one of these, a subject is only some of what its noun names.
NARROWING_WORDS = _words("""
    some other another such certain few several many one two three four first second third last
    next previous following former latter same different new remaining resulting particular
    specific additional own only
""")

DEMONSTRATIVES = _words("this that these those")
RELATIVE_PRONOUNS = _words("which that who whom")
NEGATIONS = _words("no not n't never neither nor none without")

# These tie a sentence to its neighbours, and add nothing to a label.
DISCOURSE_ADVERBS = _words("""
    also then however therefore thus actually now still just even indeed simply really again
    already instead too so consequently finally essentially basically both all each either
    themselves itself nevertheless furthermore moreover likewise similarly here there further
    certainly clearly obviously subsequently later soon eventually ultimately first
""")

# "A mixture of oil and water" is no mixture of oil.
JOINING_WORDS = _words("""
    between among combination mixture mix blend sum union fusion ratio balance interaction
    intersection compare combine connect link join separate distinguish contrast integrate
""")

# Followed by its preposition, each of these says something else without it.
NEEDED_PREPOSITIONS = frozenset(
    f"{verb}:{preposition}"
    for preposition, verbs in {
        "as": "see view describe regard define treat use identify classify perceive consider know",
        "to": "compare liken link attach send convert transfer add attribute apply bring give "
        "connect expose limit relate move pass carry transport deliver return devote owe assign",
        "into": "convert divide turn transform break separate organize put translate split sort",
        "with": "provide associate compare share replace combine equate confuse supply link fill",
        "from": "prevent protect separate distinguish keep take remove stop derive range obtain",
        "in": "place put keep find",
        "on": "place put base spend focus have",
        "for": "blame mistake substitute prepare criticize exchange",
    }.items()
    for verb in verbs.split()
)

# These mostly name a concept only with what follows them: "risk of stroke".
RELATIONAL_NOUNS = _words("""
    risk loss production development formation release amount access support control evidence
    knowledge understanding information belief feeling symptom history demand growth exposure
    movement concentration sequence copy expression awareness attention interest experience
""")

NAMING_VERBS = _words("call term name know dub refer")
LIST_PREPOSITIONS = _words("including like")
CONDITIONS = _words("if unless whether when whenever once until provided assuming")

# What these govern is asserted too, unless they are denied.
FACTIVE_VERBS = _words("""
    show find know demonstrate discover reveal note remember recall realize realise learn confirm
    prove establish mean observe see notice determine understand recognize recognise explain clear
    true evident obvious
""")

REPORTING_VERBS = _words("""
    say tell claim argue believe think suggest report state write add propose assert contend
    maintain insist allege announce warn speculate hypothesize theorize assume feel fear hope
    suspect deny doubt estimate predict conclude indicate imply hold posit reason ask wonder
    suppose imagine expect admit acknowledge agree declare comment remark
""")
