"""Makes a present-tense verb agree with its subject."""

import re

_PLURALS = {"is": "are", "was": "were", "has": "have", "does": "do", "focuses": "focus"}
_SINGULARS = {plural: singular for singular, plural in _PLURALS.items()} | {"be": "is"}


def conjugate(verb: str, plural: bool) -> str:
    """The form for a plural or a singular subject, from either form or the bare verb."""
    if verb in _PLURALS or verb in _SINGULARS:
        singular = _SINGULARS.get(verb, verb)
        return _PLURALS[singular] if plural else singular
    if verb.endswith("s") and not verb.endswith("ss"):
        if not plural:
            return verb
        return re.sub(r"(?<=ss|sh|ch|zz|.x|.o)es$|s$", "", re.sub(r"(?<=..)ies$", "y", verb))
    if plural:
        return verb
    if re.search(r"[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    return verb + ("es" if verb.endswith(("ss", "sh", "ch", "x", "zz", "o")) else "s")
