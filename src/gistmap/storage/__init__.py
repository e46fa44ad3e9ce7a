"""Where gistmap keeps things between runs, and how its models get there."""

from gistmap.storage._cache import Cache
from gistmap.storage._encoder import DEFAULT_ENCODER, ENCODER_VERSION, find_encoder
from gistmap.storage._folders import cache_folder, models_folder
from gistmap.storage._parser import DEFAULT_PARSER, find_parser

__all__ = [
    "DEFAULT_ENCODER",
    "DEFAULT_PARSER",
    "ENCODER_VERSION",
    "Cache",
    "cache_folder",
    "find_encoder",
    "find_parser",
    "models_folder",
]
