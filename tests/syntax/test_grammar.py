"""The grammar has no conflicts, and its cache can fail in any way."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from lark import GrammarError
from syntax.shapes import faults_of

from actorlens_analysis.syntax import compilation
from actorlens_analysis.syntax.builders import BUILDERS
from actorlens_analysis.syntax.compilation import compile_grammar
from actorlens_analysis.syntax.grammar import START_SYMBOLS, grammar_text, load_tables


@pytest.fixture(scope="module")
def tables():
    """Compiling fails on any conflict."""
    return compile_grammar(grammar_text(), START_SYMBOLS)


@pytest.fixture
def compilations(monkeypatch, tables):
    calls = []
    monkeypatch.setattr(compilation, "compile_grammar", lambda *_: calls.append(1) or tables)
    return calls


def test_a_conflict_would_be_refused():
    ambiguous = re.sub(r"GUARD_ELSE block", "ELSE block", grammar_text())
    with pytest.raises(GrammarError, match="Shift/Reduce"):
        compile_grammar(ambiguous, START_SYMBOLS)


def test_rules_and_builders_match(tables):
    assert {rule["builder"] for rule in tables["rules"]} - {None} == set(BUILDERS)


def test_no_rule_is_empty_as_the_automaton_assumes(tables):
    assert min(rule["length"] for rule in tables["rules"]) == 1


def test_tables_are_compiled_once(tmp_path, tables, compilations):
    assert load_tables(tmp_path / "new") == load_tables(tmp_path / "new") == tables
    assert len(compilations) == 1


def test_a_damaged_cache_is_replaced(tmp_path, tables, compilations):
    load_tables(tmp_path)
    (cached,) = tmp_path.iterdir()
    cached.write_bytes(cached.read_bytes()[:1000] + b"\xff")
    assert load_tables(tmp_path) == tables
    assert json.loads(cached.read_bytes()) == tables


def test_an_unwritable_cache_is_no_obstacle(tmp_path, tables, compilations):
    (tmp_path / "file").touch()
    assert load_tables(tmp_path / "file" / "cache") == tables


def test_simultaneous_starts_leave_one_whole_file(tmp_path, tables, compilations):
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(load_tables, [tmp_path] * 8)) == [tables] * 8
    (cached,) = tmp_path.iterdir()
    assert json.loads(cached.read_bytes()) == tables


def test_no_conformance_case_has_a_syntax_fault():
    cases = sorted((Path(__file__).parents[1] / "conformance").rglob("*.swift"))
    assert cases
    faults = {case.name: faults_of(case.read_bytes().decode()) for case in cases}
    assert {name: found for name, found in faults.items() if found} == {}
