"""Rebuild the fixed centring of MiniLM's vectors: python training/centring.py

The file's first row is the mean of common English words. The rest is a matrix that whitens them
part of the way, which keeps a few broad directions from making unlike phrases look alike.
"""

from pathlib import Path

import numpy as np
from wordfreq import top_n_list

from gistmap import vectors
from gistmap.storage import find_encoder

WORDS = 3000
POWER = 0.2  # 0.5 would whiten fully.
SHRINKAGE = 0.3

if __name__ == "__main__":
    common = vectors.PhraseEncoder(find_encoder()).encode(top_n_list("en", WORDS))
    variances, axes = np.linalg.eigh(np.cov(common.T))
    damping = axes * (variances / variances.mean() + SHRINKAGE) ** -POWER @ axes.T
    stored = np.vstack([common.mean(axis=0), damping]).astype(np.float16)
    np.save(Path(vectors.__file__).with_name("centring.npy"), stored)
