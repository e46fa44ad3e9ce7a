"""Keys under which spellings of one phrase meet: case, plurals, articles and hyphens aside.

No parser is involved, so a phrase has one key wherever it stands, and keys are cheap. A key is
for comparing, not for showing: "movie" and "movies" meet at "movy".
"""

import re
import unicodedata
from functools import lru_cache

_ARTICLES = frozenset({"a", "an", "the"})
_WORD = re.compile(r"(?:(?<![\w.+-])-(?=\d))?\w+(?:(?<=\d)[.,]\d+)*[+#%]*|[$€£¥&]")
_POSSESSIVE = re.compile(r"(?<=\w)['’][sS]\b")
_DOTTED_INITIALS = re.compile(r"\b(?:[^\W\d_]\.){2,}")

# In capitals, these are not the words that they spell.
_ACRONYMS = frozenset({"US", "WHO", "IT", "AIDS", "SAD", "LED", "RAM", "ACT", "SAT", "PET", "ADD"})

_NOT_PLURAL = frozenset({"news", "means", "series", "species", "goods", "odds", "lens", "bias"})
_IRREGULAR = {
    "children": "child", "feet": "foot", "teeth": "tooth", "mice": "mouse", "geese": "goose",
    "lice": "louse", "oxen": "ox", "men": "man", "lives": "life", "wives": "wife",
    "knives": "knife", "leaves": "leaf", "halves": "half", "wolves": "wolf", "selves": "self",
    "shelves": "shelf", "calves": "calf", "thieves": "thief", "criteria": "criterion",
    "phenomena": "phenomenon", "mitochondria": "mitochondrion", "ganglia": "ganglion",
    "taxa": "taxon", "bacteria": "bacterium", "cilia": "cilium", "flagella": "flagellum",
    "curricula": "curriculum", "phyla": "phylum", "strata": "stratum", "spectra": "spectrum",
    "ova": "ovum", "atria": "atrium", "genera": "genus", "corpora": "corpus", "nuclei": "nucleus",
    "stimuli": "stimulus", "fungi": "fungus", "loci": "locus", "radii": "radius",
    "alveoli": "alveolus", "bronchi": "bronchus", "villi": "villus", "cacti": "cactus",
    "alumni": "alumnus", "larvae": "larva", "algae": "alga", "vertebrae": "vertebra",
    "formulae": "formula", "antennae": "antenna", "stomata": "stoma", "indices": "index",
    "matrices": "matrix", "vertices": "vertex", "appendices": "appendix", "cortices": "cortex",
    "crises": "crisis", "gases": "gas", "biases": "bias", "lenses": "lens", "buses": "bus",
    "menus": "menu",
}  # fmt: skip

# The first that matches applies. Where a plural is ambiguous ("caches", "coaches"), the singular
# is cut back to meet it.
_ENDINGS = [
    (re.compile(pattern), ending)
    for pattern, ending in [
        (r"(?<=..)ies?$", "y"),
        (r"(?:(?<=ch|sh|ss|zz)|(?<=.x)|(?<=..o)|(?<=..us))es?$", ""),
        (r"(?:(?<=ly)|(?<=the)|(?<=gno))ses$", "sis"),
        (r"(?:(?<=wo)|(?<=[a-z]{3}[est]))men$", "man"),
        (r"(?<=..[^sui\d])s$", ""),
    ]
]


def lemma_key(phrase: str) -> str:
    """The key of a phrase. One with no word in it, such as "?", is its own key."""
    text = phrase if phrase.isascii() else unicodedata.normalize("NFKC", phrase)
    if text.replace(" ", "").isalpha():  # Most phrases, and several times quicker.
        words = text.split()
    else:
        text = _DOTTED_INITIALS.sub(lambda match: match[0].replace(".", ""), text)
        words = _WORD.findall(_POSSESSIVE.sub("", text.replace("_", " ")))
    if len(words) > 1 and words[0].lower() in _ARTICLES:
        del words[0]
    return " ".join(map(word_key, words)) or text.strip()


@lru_cache(maxsize=1 << 18)
def word_key(word: str) -> str:
    """The key of one word."""
    if word in _ACRONYMS:
        return word
    if word.endswith("s") and word[:-1].isupper() and len(word) > 2:
        return word_key(word[:-1])
    word = word.casefold()
    word = _IRREGULAR.get(word, word)
    if word in _NOT_PLURAL:
        return word
    for pattern, ending in _ENDINGS:
        key, found = pattern.subn(ending, word)
        if found:
            return key
    return word
