"""Rebuild the shipped ranker: python training/ranker.py DATA

DATA holds docs/<topic>/ and gold/<topic>/<topic>.cmap.
"""

import sys
from pathlib import Path

from gistmap import selection
from gistmap.cli.terminal import show_notes
from gistmap.cli.train import train_ranker

if __name__ == "__main__":
    data = Path(sys.argv[1])
    show_notes()
    train_ranker(data / "docs", data / "gold", Path(selection.__file__).with_name("ranker.json"))
