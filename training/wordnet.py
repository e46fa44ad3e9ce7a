"""Rebuild the shipped WordNet and its licence: python training/wordnet.py FOLDER

FOLDER holds WordNet 3.0's database (data.noun, index.noun...), as Debian's
wordnet-base installs it. The manual page wndb(5) describes those files.
"""

import io
import re
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gistmap import lexicons

PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
SYNSET_LINKS = {"@": "hypernym_links", "&": "similar_links"}
SENSE_LINKS = {"+": "derivation_links", "\\": "pertainym_links", "!": "antonym_links"}

# In the order of their numbers in lexnames(5).
CATEGORIES = [
    "adj.all", "adj.pert", "adv.all", "noun.Tops", "noun.act", "noun.animal", "noun.artifact",
    "noun.attribute", "noun.body", "noun.cognition", "noun.communication", "noun.event",
    "noun.feeling", "noun.food", "noun.group", "noun.location", "noun.motive", "noun.object",
    "noun.person", "noun.phenomenon", "noun.plant", "noun.possession", "noun.process",
    "noun.quantity", "noun.relation", "noun.shape", "noun.state", "noun.substance", "noun.time",
    "verb.body", "verb.change", "verb.cognition", "verb.communication", "verb.competition",
    "verb.consumption", "verb.contact", "verb.creation", "verb.emotion", "verb.motion",
    "verb.perception", "verb.possession", "verb.social", "verb.stative", "verb.weather", "adj.ppl",
]  # fmt: skip

Address = tuple[str, str]
"""A synset's part of speech and its offset in that part's file."""


class Pointer(NamedTuple):
    symbol: str
    target: Address
    words: tuple[int, int]
    """The place of a word in either synset, from 1; zeros join the synsets as wholes."""


class Synset(NamedTuple):
    category: int
    words: list[str]
    pointers: list[Pointer]


def records(path: Path) -> Iterator[list[str]]:
    """The fields of each line after the licence, which is indented."""
    return (line.split() for line in path.read_text("ascii").splitlines() if line[0] != " ")


def licence(path: Path) -> str:
    lines = re.findall(r"^  \d+ (.*)", path.read_text("ascii"), re.MULTILINE)
    return "".join(line.strip() + "\n" for line in lines)


def plain(word: str) -> str:
    """With spaces, and without an adjective's mark of position, such as "(p)"."""
    return re.sub(r"\((?:a|p|ip)\)", "", word).replace("_", " ")


def parse_synset(fields: list[str]) -> Synset:
    end = 4 + 2 * int(fields[3], 16)
    pointers = []
    for start in range(end + 1, end + 1 + 4 * int(fields[end]), 4):
        symbol, offset, part, words = fields[start : start + 4]
        pointers.append(Pointer(symbol, (part, offset), divmod(int(words, 16), 256)))
    return Synset(int(fields[1]), list(map(plain, fields[4:end:2])), pointers)


def read_senses(folder: Path) -> list[tuple[str, Address]]:
    """Each lemma with each of its synsets, in the order that `WordNet` promises."""
    senses = [
        (plain(fields[0]), (part, offset))
        for part, name in PARTS.items()
        for fields in records(folder / f"index.{name}")
        for offset in fields[-int(fields[2]) :]
    ]
    return sorted(senses, key=lambda sense: sense[0])


def capitalised(lemma: str, synset: Synset) -> str:
    """The synset's spelling of `lemma`, or nothing if it allows lower case."""
    return "" if lemma in synset.words else next(w for w in synset.words if w.lower() == lemma)


def find_links(
    synsets: dict[Address, Synset],
    synset_numbers: dict[Address, int],
    sense_numbers: dict[tuple[str, Address], int],
) -> dict[str, list]:
    def sense(address: Address, place: int) -> int:
        return sense_numbers[synsets[address].words[place - 1].lower(), address]

    links = {name: set() for name in (SYNSET_LINKS | SENSE_LINKS).values()}
    for source, synset in synsets.items():
        for symbol, target, (here, there) in synset.pointers:
            if symbol in SYNSET_LINKS:
                links[SYNSET_LINKS[symbol]].add((synset_numbers[source], synset_numbers[target]))
            elif symbol in SENSE_LINKS and here:
                links[SENSE_LINKS[symbol]].add((sense(source, here), sense(target, there)))
    return {name: sorted(pairs) for name, pairs in links.items()}


def read_columns(folder: Path) -> dict[str, list]:
    """Every field of `WordNet`."""
    synsets = {
        (part, fields[0]): parse_synset(fields)
        for part, name in PARTS.items()
        for fields in records(folder / f"data.{name}")
    }
    senses = read_senses(folder)
    lemmas = sorted({lemma for lemma, _ in senses})
    lemma_numbers, synset_numbers, sense_numbers = (
        {item: number for number, item in enumerate(items)} for items in (lemmas, synsets, senses)
    )
    return {
        "lemmas": lemmas,
        "categories": CATEGORIES,
        "sense_lemmas": [lemma_numbers[lemma] for lemma, _ in senses],
        "sense_synsets": [synset_numbers[at] for _, at in senses],
        "sense_spellings": [capitalised(lemma, synsets[at]) for lemma, at in senses],
        "synset_categories": [synset.category for synset in synsets.values()],
        **find_links(synsets, synset_numbers, sense_numbers),
    }


def pack(column: list) -> bytes:
    """An .npy file: text as the bytes of its lines, numbers as differences from the row above."""
    if isinstance(column[0], str):
        array = np.frombuffer("\n".join(column).encode(), np.uint8)
    else:
        array = np.asfortranarray(np.diff(column, axis=0, prepend=0), "<i4")
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def main(folder: Path) -> None:
    package = Path(lexicons.__file__).parent
    columns = read_columns(folder)
    with zipfile.ZipFile(package / "wordnet.npz", "w") as archive:
        for name, column in columns.items():
            # A bare ZipInfo has a fixed date, so a rebuild gives the same bytes.
            archive.writestr(zipfile.ZipInfo(f"{name}.npy"), pack(column), zipfile.ZIP_DEFLATED, 9)
    (package / "wordnet.LICENSE").write_text(licence(folder / "data.noun"), "ascii")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
