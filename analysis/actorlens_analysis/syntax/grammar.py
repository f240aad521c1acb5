"""Provides the tables of `swift.lark`.

They are compiled once and kept in the user's cache directory. A cache that is missing, damaged,
unwritable or being written by another process only costs the time to compile them.
"""

from __future__ import annotations

import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import cast

from actorlens_analysis import cache_files
from actorlens_analysis.syntax.tables import Rule, Tables

START_SYMBOLS = (
    "accessor",
    "case_label",
    "closure_signature",
    "expression",
    "interpolation",
    "member",
    "relation",
    "statement",
    "type",
)


def grammar_text() -> str:
    return Path(__file__).with_name("swift.lark").read_text(encoding="utf-8")


def load_tables(cache_directory: Path) -> Tables:
    grammar = grammar_text()
    # Several releases may share the directory, so the name follows from all the tables depend on.
    recipe = f"{grammar}{START_SYMBOLS}{Tables.__annotations__}{Rule.__annotations__}"
    cached = cache_directory / f"grammar-{sha256(recipe.encode()).hexdigest()[:16]}.json"
    with suppress(OSError, ValueError):
        return cast(Tables, json.loads(cached.read_bytes()))

    # Importing lark takes much longer than reading the cache, so it waits until it is needed.
    from actorlens_analysis.syntax.compilation import compile_grammar

    tables = compile_grammar(grammar, START_SYMBOLS)
    cache_files.keep(cached, json.dumps(tables).encode())
    return tables
