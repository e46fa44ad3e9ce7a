"""Base forms, and everyday stand-ins for words that the parser has never met.

A small parser guesses at a rare word from its letters, and takes "ribosomes" for an adjective.
Shown "companies" in its place, it finds the right tree.
"""

import re
from bisect import bisect
from functools import cache, lru_cache

from gistmap.lexicons import load_wordnet

_RARE = 10 ** (3.9 - 9)  # About eight uses in a million words.
_ENDINGS = {
    "noun": (("s", ""), ("es", ""), ("ies", "y"), ("a", "um"), ("a", "on"), ("i", "us"), ("e", "")),
    "verb": (("s", ""), ("es", ""), ("ies", "y"), ("ed", "e"), ("ed", ""), ("ied", "y"),
             ("ing", "e"), ("ing", "")),
}  # fmt: skip
_IRREGULAR_VERBS = {
    form: forms[0]
    for forms in map(
        str.split,
        (
            "be is are was were been being am 's 're 'm", "have has had 've", "do does did done",
            "say said", "tell told", "think thought", "write wrote written", "know knew known",
            "find found", "show shown", "see saw seen", "mean meant", "make made", "feel felt",
            "hold held", "understand understood", "prove proven", "become became", "lead led",
            "take took taken", "give gave given", "go went gone", "come came", "get got",
            "begin began begun",
        ),
    )
    for form in forms
}  # fmt: skip
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")
_PARTICIPLES: dict[str, str] = dict(
    re.findall(
        r"(\w+):(\w+)",
        """make:made take:taken give:given find:found see:seen show:shown know:known build:built
        keep:kept put:put set:set run:run cut:cut split:split hold:held draw:drawn write:written
        read:read send:sent choose:chosen bring:brought buy:bought pay:paid teach:taught eat:eaten
        drink:drunk grow:grown break:broken leave:left lose:lost meet:met tell:told hear:heard
        understand:understood begin:begun feed:fed catch:caught sell:sold wear:worn say:said
        think:thought lead:led bind:bound drive:driven throw:thrown hide:hidden spread:spread
        forget:forgotten seek:sought speak:spoken hit:hit fit:fitted win:won shut:shut""",
    )
)
_VERB_STAND_INS = (("ing", "creating"), ("ed", "created"), ("s", "creates"))


@lru_cache(maxsize=1 << 16)
def lemma(word: str, tag: str) -> str:
    word = word.lower().replace("’", "'")
    if tag.startswith("VB"):
        inflected = tag not in ("VB", "VBP")
        return _IRREGULAR_VERBS.get(word) or (inflected and _base(word, "verb")) or word
    if tag in ("NNS", "NNPS"):
        return _base(word, "noun") or word
    return word


@lru_cache(maxsize=1 << 16)
def stand_in(word: str, opens_sentence: bool) -> str:
    """What the parser is shown: a common word that can be only what this one can be, or itself."""
    word = word.translate(_STRAIGHT_QUOTES)
    first, _, last = word.rpartition("-")
    if first and last.isalpha() and len(last) > 3:
        if word[0].isupper() and (not opens_sentence or last[0].isupper()):
            return word.replace("-", "").capitalize()
        describes = last.endswith(("ed", "en", "bound", "like", "term"))
        shown: str | None = "technical" if describes else stand_in(last.lower(), False)
    else:
        plain = word.islower() or (opens_sentence and word.istitle())
        shown = _common_word_like(word.lower()) if plain and word.isalpha() else None
    if shown is None:
        return word
    return shown.capitalize() if word[0].isupper() else shown


@lru_cache(maxsize=1 << 14)
def can_be_verb(word: str) -> bool:
    return "verb" in load_wordnet().parts_of_speech(word)


def past_participle(verb: str) -> str:
    if verb in _PARTICIPLES:
        return _PARTICIPLES[verb]
    forms = (verb + "d", verb + "ed", verb + verb[-1] + "ed", verb[:-1] + "ied")
    regular = forms[0] if verb.endswith("e") else forms[1]
    possible = forms[:1] if verb.endswith("e") else forms[1 : 4 if verb.endswith("y") else 3]
    return max((regular, *possible), key=lambda form: _frequencies().get(form, 0))


def familiarity(word: str) -> int:
    """From 0 for a word used under once in 300,000, to 3 for one used over once in 10,000."""
    return bisect((3e-6, 2e-5, 1e-4), _frequencies().get(word.lower(), 0))


def _common_word_like(word: str) -> str | None:
    if _frequencies().get(word, 0) > _RARE:
        return None
    senses = load_wordnet().senses(word)
    singular, verb = _base(word, "noun"), _base(word, "verb")
    senses_of_singular = load_wordnet().senses(singular, "noun") if singular else []
    if any(not sense.spelling.islower() for sense in (senses or senses_of_singular)[:1]):
        return None  # A name.
    roles = {sense.pos for sense in senses}
    if verb:
        if roles <= {"verb"} and not singular:
            return next(shown for ending, shown in _VERB_STAND_INS if word.endswith(ending))
        return None
    if singular and roles <= {"noun"}:
        return "companies"
    return {"noun": "information", "verb": "create", "adj": "technical"}.get(" ".join(roles))


def _base(word: str, pos: str) -> str | None:
    """The word that this is an inflection of, if WordNet has one."""
    for ending, replacement in _ENDINGS[pos]:
        if word.endswith(ending) and not word.endswith("ss"):
            stem = word.removesuffix(ending)
            doubled = [stem[:-1]] if pos == "verb" and stem[-1:] == stem[-2:-1] else []
            for base in (stem + replacement, *doubled):
                latin_plural = ending != "e" or base.endswith("a")
                if len(base) > 1 and latin_plural and load_wordnet().senses(base, pos):
                    return base
    return None


@cache
def _frequencies() -> dict[str, float]:
    from wordfreq import get_frequency_dict

    return get_frequency_dict("en", "small")
