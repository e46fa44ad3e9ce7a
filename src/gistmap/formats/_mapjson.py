"""The .json format: the whole map, field for field as in `records`."""

import json
import math
from collections.abc import Iterable, Mapping
from dataclasses import MISSING, asdict, fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Any, Literal, get_args, get_origin, get_type_hints

from gistmap.formats._plain import as_text
from gistmap.records import ConceptMap, Evidence

FORMAT = 1

_KINDS = {str: "text", int: "a whole number", bool: "true or false", Mapping: "an object"}
_types_of = cache(get_type_hints)


def to_data(concept_map: ConceptMap) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "settings": dict(concept_map.settings),
        "documents": [asdict(document) for document in concept_map.documents],
        **_graph(concept_map),
        "alternatives": [_graph(other) for other in concept_map.alternatives],
    }


def _graph(concept_map: ConceptMap) -> dict[str, Any]:
    return {
        "concepts": [asdict(concept) for concept in concept_map.concepts],
        "relations": [asdict(relation) for relation in concept_map.relations],
    }


def dump_json(concept_map: ConceptMap) -> str:
    return (
        json.dumps(to_data(concept_map) | {"generator": "gistmap"}, ensure_ascii=False, indent=2)
        + "\n"
    )


def parse_json(content: bytes) -> ConceptMap:
    """Keys that we do not know are ignored, so a format can gain keys and keep its number."""
    text = as_text(content)
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        raise ValueError(f"it is not valid JSON (line {error.lineno}: {error.msg})") from error
    except RecursionError as error:
        raise ValueError("it is not a gistmap map (it is nested too deeply)") from error
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is not int or version < 1:
        raise ValueError("it is not a gistmap map (it has no 'format' number)")
    if version > FORMAT:
        raise ValueError(f"it is in format {version}, newer than format {FORMAT}; upgrade gistmap")
    concept_map: ConceptMap = _build(ConceptMap, data, "map")
    documents = {document.id for document in concept_map.documents}
    _check_references(concept_map, documents, "map")
    return concept_map


def _build(kind: Any, value: Any, where: str) -> Any:
    """Turn JSON into the annotated type `kind`, so that the records are the only schema."""
    origin, arguments = get_origin(kind) or kind, get_args(kind)
    if is_dataclass(kind):
        return _build_record(kind, _build(Mapping, value, where), where)
    if origin is tuple:
        return _build_tuple(arguments, value, where)
    if origin is UnionType:  # always `X | None`
        return None if value is None else _build(arguments[0], value, where)
    if origin is Literal:
        valid, wanted = value in arguments, "one of " + ", ".join(arguments)
    elif origin is float:
        valid, wanted = isinstance(value, int | float) and abs(value) < math.inf, "a number"
    else:
        valid, wanted = isinstance(value, origin), _KINDS[origin]
    if not valid:
        raise ValueError(f"{where} should be {wanted}")
    return value


def _build_record(kind: Any, data: Mapping[str, Any], where: str) -> Any:
    values = {}
    for field in fields(kind):
        if field.name in data:
            wanted = _types_of(kind)[field.name]
            values[field.name] = _build(wanted, data[field.name], f"{where}.{field.name}")
        elif field.default is MISSING and field.default_factory is MISSING:
            raise ValueError(f"{where} has no '{field.name}'")
    return kind(**values)


def _build_tuple(kinds: tuple[Any, ...], items: Any, where: str) -> tuple[Any, ...]:
    if not isinstance(items, list):
        raise ValueError(f"{where} should be a list")
    if kinds[-1] is Ellipsis:
        kinds = kinds[:1] * len(items)
    if len(items) != len(kinds):
        raise ValueError(f"{where} should have {len(kinds)} items")
    return tuple(_build(kinds[i], item, f"{where}[{i}]") for i, item in enumerate(items))


def _check_references(concept_map: ConceptMap, documents: set[int], name: str) -> None:
    concepts = {concept.id for concept in concept_map.concepts}
    if len(concepts) < len(concept_map.concepts):
        raise ValueError("two concepts have the same id")
    for index, concept in enumerate(concept_map.concepts):
        quoted = [evidence for remark in concept.more for evidence in remark.evidence]
        _check_sources(concept.documents, quoted, documents, f"{name}.concepts[{index}]")
    for index, relation in enumerate(concept_map.relations):
        where = f"{name}.relations[{index}]"
        if missing := {relation.source, relation.target} - concepts:
            raise ValueError(f"{where} names concept {min(missing)}, which is not in the file")
        denials = [evidence for remark in relation.contrary for evidence in remark.evidence]
        _check_sources(relation.documents, [*relation.evidence, *denials], documents, where)
    for index, other in enumerate(concept_map.alternatives):
        _check_references(other, documents, f"{name}.alternatives[{index}]")


def _check_sources(
    cited: Iterable[int], quoted: list[Evidence], documents: set[int], where: str
) -> None:
    if missing := {*cited, *(evidence.document for evidence in quoted)} - documents:
        raise ValueError(f"{where} cites document {min(missing)}, which is not in the file")
    for evidence in quoted:
        if not all(0 <= start <= end <= len(evidence.sentence) for start, end in evidence.spans):
            raise ValueError(f"{where} has a span outside its sentence")
