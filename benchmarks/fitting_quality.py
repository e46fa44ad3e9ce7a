"""Lee et al.'s tables and figure, and our own fitting: python benchmarks/fitting_quality.py DATA

DATA holds words/{vectors,lexicons,pairs}/. Add `english` or `chinese` to run one half. The
Chinese half fetches spaCy's zh_core_web_md, and draws docs/gamma.png.
"""

import sys
from dataclasses import replace
from itertools import product
from pathlib import Path
from statistics import mean

import numpy as np
from measuring import Table

from gistmap import fit, fitting
from gistmap.evaluation import similarity
from gistmap.evaluation.pairs import Pair, read_pairs
from gistmap.fitting._whitening import SAMPLE
from gistmap.jobs._matching import Matching
from gistmap.lexicons import Layer, Lexicon, load_lexicon
from gistmap.support.rows import normalise
from gistmap.vectors import WordVectors, load_vectors

ENGLISH = {
    "RG65": "EN-RG-65",
    "MEN": "EN-MEN-TR-3k",
    "WS353": "EN-WS-353-ALL",
    "SimLex": "EN-SIMLEX-999",
    "MTurk": "EN-MTurk-287",
    "RW": "EN-RW-STANFORD",
}
PPDB = {"s": "ppdb-s-standin.txt", "m": "ppdb-m-standin.txt", "xl": "ppdb-xl.txt"}
# By method and layers, finest first.
TABLE_1 = {
    ("GloVe", ""): (0.595, 0.652, 0.496, 0.265, 0.619, 0.340),
    ("retrofit", "xl"): (0.689, 0.686, 0.515, 0.399, 0.651, 0.357),
    ("retrofit", "m"): (0.614, 0.660, 0.511, 0.298, 0.630, 0.356),
    ("retrofit", "s"): (0.618, 0.662, 0.510, 0.292, 0.629, 0.349),
    ("fine2coarse", "m xl"): (0.692, 0.689, 0.528, 0.394, 0.659, 0.366),
    ("fine2coarse", "s xl"): (0.693, 0.690, 0.530, 0.392, 0.658, 0.362),
    ("coarse2fine", "m xl"): (0.700, 0.688, 0.525, 0.411, 0.657, 0.361),
    ("coarse2fine", "s xl"): (0.703, 0.689, 0.525, 0.410, 0.658, 0.358),
    ("fine2coarse", "s m xl"): (0.684, 0.687, 0.533, 0.378, 0.656, 0.365),
    ("coarse2fine", "s m xl"): (0.699, 0.688, 0.527, 0.413, 0.658, 0.361),
}
WIDTHS = (50, 100, 200, 300)
TABLE_2 = {
    ("as given", ""): (0.488, 0.505, 0.499, 0.505),
    ("retrofit", "7"): (0.543, 0.544, 0.531, 0.530),
    ("fine2coarse", "7 5"): (0.555, 0.552, 0.542, 0.534),
    ("fine2coarse", "7 5 4"): (0.553, 0.557, 0.555, 0.549),
    ("coarse2fine", "7 5"): (0.550, 0.543, 0.527, 0.529),
    ("coarse2fine", "7 5 4"): (0.552, 0.544, 0.536, 0.534),
}

Ratings = list[Pair]


def read_ratings(words: Path, name: str) -> Ratings:
    return read_pairs(words / "pairs" / f"{name}.txt")


def rho(vectors: WordVectors, ratings: Ratings) -> float:
    return similarity.score(vectors, ratings).spearman


def as_in_paper(vectors: WordVectors, method: str, layers: list[Lexicon | Layer]) -> WordVectors:
    method = method.replace("retrofit", "fine2coarse")
    return fit(vectors, layers, method=method).vectors if layers else vectors


def label(method: str, layers: str) -> str:
    """Layers in order of application, as the paper names its rows."""
    return f"{method} {'-'.join(layers.split()[:: -1 if method == 'coarse2fine' else 1])}"


def beside(ours: list[float], papers: tuple[float, ...]) -> list[str]:
    return [f"{our:.3f} ({paper:.3f})" for our, paper in zip(ours, papers, strict=True)]


def fit_unseen(
    vectors: WordVectors, layers: list[Layer], antonyms: Layer | None, ratings: Ratings
) -> WordVectors:
    """What `fit` does by default, but with no edge between the two words of a rated pair."""
    matching = Matching(vectors, layers + ([antonyms] if antonyms else []))
    pairs = np.array([vectors.find(pair) for *pair, _ in ratings])
    rated = fitting.Graph.of(matching.size, pairs[(pairs >= 0).all(axis=1)])
    graphs = [matching.graph(layer).without(rated) for layer in layers]
    opposites = matching.graph(antonyms).without(rated) if antonyms else None
    matrix = np.resize(vectors.matrix, (matching.size, vectors.matrix.shape[1]))
    own = matrix[: len(vectors)]
    normalise(own)
    fitting.whiten(own)
    matching.compose(matrix)
    fitting.fit_jointly(matrix, graphs, [layer.weight for layer in layers], opposites)
    fitting.whiten(own)
    return WordVectors(vectors.words, own)


def english(words: Path) -> None:
    glove = load_vectors(words / "vectors" / "glove.6B.50d.subset.txt.gz")
    ppdb = {size: load_lexicon(words / "lexicons" / name) for size, name in PPDB.items()}
    sets = [read_ratings(words, name) for name in ENGLISH.values()]

    print("Table 1, with the paper's figures in brackets. s and m are stand-ins for PPDB 2.0.")
    table = Table("Method".ljust(18), *(name.ljust(13) for name in ENGLISH), "Widest gap")
    for (method, sizes), papers in TABLE_1.items():
        fitted = as_in_paper(glove, method, [ppdb[size] for size in sizes.split()])
        ours = [rho(fitted, ratings) for ratings in sets]
        gap = np.abs(np.subtract(ours, papers)).max()
        table.row(label(method, sizes), *beside(ours, papers), f"{gap:.3f}")

    table = Table("Vectors".ljust(40), *(name.ljust(6) for name in ENGLISH), "Mean ")

    def row(name: str, scores: list[float] | WordVectors) -> None:
        if isinstance(scores, WordVectors):
            scores = [rho(scores, ratings) for ratings in sets]
        table.row(name, *(f"{score:.3f}" for score in (*scores, mean(scores))))

    wordnet = load_lexicon("wordnet")
    both, layers = [wordnet, ppdb["xl"]], [*wordnet.layers, *ppdb["xl"].layers]
    rated = [pair for ratings in sets for pair in ratings]
    row("the paper's best in each column", np.max(list(TABLE_1.values()), axis=0).tolist())
    row("whitening alone, twice", fit(glove, ppdb["s"], weights=[0]).vectors)
    row("joint: wordnet", fit(glove, wordnet).vectors)
    row("joint: wordnet, xl, not whitened", fit(glove, both, whiten=False).vectors)
    row("joint: wordnet, xl", fit(glove, both).vectors)
    row("the same, rated pairs removed", fit_unseen(glove, layers, None, rated))
    row("joint: wordnet, xl, antonyms", fit(glove, both, antonyms=wordnet).vectors)
    row("the same, rated pairs removed", fit_unseen(glove, layers, wordnet.antonyms, rated))


def chinese_vectors(needed: list[str]) -> dict[int, WordVectors]:
    """By width. Rows that neither whitening, Cilin nor a rating would read are left out."""
    whole = load_vectors("spacy:zh_core_web_md")
    rows = np.union1d(np.arange(SAMPLE), whole.find(needed).clip(0))
    full = WordVectors([whole.words[row] for row in rows], whole.matrix[rows])
    centred = full.matrix - full.matrix[:SAMPLE].mean(axis=0)
    axes = np.linalg.eigh(np.cov(centred[:SAMPLE].T))[1][:, ::-1].astype(np.float32)
    narrower = {width: replace(full, matrix=centred @ axes[:, :width]) for width in WIDTHS[:-1]}
    return narrower | {WIDTHS[-1]: full}


def chinese(words: Path) -> None:
    layers = load_lexicon(f"{words / 'lexicons' / 'cilin.gbk.txt'}:7,5,4").layers
    cilin = dict(zip("754", layers, strict=True))
    tuning, test = read_ratings(words, "ZH-240"), read_ratings(words, "ZH-297")
    rated = [word for *pair, _ in tuning + test for word in pair]
    tables = chinese_vectors([*cilin["4"].terms, *rated])
    full = tables[WIDTHS[-1]]
    covered = similarity.score(full, test).covered

    print(f"\nTable 2: {covered} of CWS297's pairs, on substitute vectors (zh_core_web_md).")
    table = Table("Method".ljust(18), *(f"{width} dimensions".ljust(13) for width in WIDTHS))
    for (method, codes), papers in TABLE_2.items():
        chosen = [cilin[code] for code in codes.split()]
        ours = [rho(as_in_paper(tables[width], method, chosen), test) for width in WIDTHS]
        table.row(label(method, codes), *beside(ours, papers))

    print("\nWhitened, at 300 dimensions. Choose by ZH-240.")
    table = Table("Method".ljust(18), "ZH-240", "CWS297")
    choices = product(["joint", "fine2coarse", "coarse2fine"], ["7 5", "7 5 4"])
    for method, codes in [("joint", "7"), *choices]:
        chosen = [cilin[code] for code in codes.split()]
        fitted = fit(full, chosen, method=method, whiten=True).vectors
        table.row(label(method, codes), f"{rho(fitted, tuning):.3f}", f"{rho(fitted, test):.3f}")

    figure_1(tables[100], [cilin["7"], cilin["5"]], test)


def figure_1(vectors: WordVectors, layers: list[Layer], ratings: Ratings) -> None:
    from matplotlib.figure import Figure

    def score(method: str, weights: list[float]) -> float:
        return rho(fit(vectors, layers, method=method, weights=weights).vectors, ratings)

    gammas = np.linspace(0, 1, 11)
    curves = {
        "fine2coarse": [score("fine2coarse", [1, gamma]) for gamma in gammas],
        "coarse2fine": [score("coarse2fine", [gamma, 1]) for gamma in gammas],
    }
    table = Table("Second γ   ", *(f"{gamma:<5.1f}" for gamma in gammas))
    figure = Figure(figsize=(6.4, 4), dpi=110, layout="constrained")
    axes = figure.subplots()
    for (method, curve), first, marker in zip(
        curves.items(), ["fine", "coarse"], "os", strict=True
    ):
        table.row(method, *(f"{value:.3f}" for value in curve))
        (line,) = axes.plot(gammas, curve, marker=marker, label=method)
        axes.axhline(curve[0], color=line.get_color(), ls=":", label=f"{first} layer alone")
    axes.set(xlabel="γ of the second layer", ylabel="Spearman's ρ on CWS297")
    axes.set_title(
        "Cilin's code lengths 7 and 5; zh_core_web_md reduced to 100 dimensions", size=10
    )
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside lower center", ncols=4, frameon=False, fontsize=9)
    figure.savefig(Path(__file__).parents[1] / "docs" / "gamma.png")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    for half in english, chinese:
        if half.__name__ in sys.argv[2:] or not sys.argv[2:]:
            half(Path(sys.argv[1]) / "words")
