"""The examples in each rule's docstring are true, and the manual lists each rule."""

import importlib
import pkgutil
import re

import pytest
from support.programs import SYSTEM, Project
from support.sources import REPOSITORY

from actorlens_analysis import rules

MODULES = [
    importlib.import_module(f"{rules.__name__}.{each.name}")
    for each in pkgutil.iter_modules(rules.__path__)
]
RULES = [module for module in MODULES if hasattr(module, "RULE")]


def codes_in_example(module, verdict):
    (members,) = re.findall(rf"^{verdict}: +(.*)$", module.__doc__, re.MULTILINE)
    return Project().open(f"{SYSTEM}distributed actor Shop {{\n{members}\n}}").codes()


@pytest.mark.parametrize("module", RULES, ids=lambda module: module.RULE.code)
def test_rejects_and_accepts_its_examples(module):
    assert codes_in_example(module, "Rejected") == [module.RULE.code]
    assert codes_in_example(module, "Accepted") == []


def test_the_manual_has_a_section_for_each_rule():
    manual = (REPOSITORY / "docs/rules.md").read_text(encoding="utf-8")
    sections = re.findall(r"^### `(.+)`$", manual, re.MULTILINE)
    assert sorted(sections) == sorted(module.RULE.code for module in RULES)
