"""The manual's links lead somewhere, and its settings and snippets are the extension's."""

import json
import re

import pytest
from support.programs import Project
from support.sources import REPOSITORY, actor
from support.swiftc import compiler_errors, needs_swiftc

from actorlens_codegen.execution.calls import parse_calls
from actorlens_codegen.execution.errors import RunError

EXTENSION = REPOSITORY / "vscode-extension"
PAGES = [REPOSITORY / "README.md", *REPOSITORY.glob("docs/**/*.md")]


def text_of(file):
    return file.read_text(encoding="utf-8")


def anchors_of(page):
    titles = re.findall(r"^#+ (.*)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in titles}


def test_links_lead_somewhere():
    broken = []
    for page in PAGES:
        prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", text_of(page))
        for name, anchor in re.findall(r"]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                broken.append(f"{page.name}: {name}#{anchor}")
    assert broken == []


def test_each_setting_is_listed_with_its_default():
    manifest = json.loads(text_of(EXTENSION / "package.json"))
    declared = manifest["contributes"]["configuration"]["properties"]
    page = text_of(REPOSITORY / "docs/settings.md")
    rows = re.findall(r"^\| `(actorlens\.\S+)` \| `(.*?)` \|", page, re.MULTILINE)
    assert dict(rows) == {name: json.dumps(each["default"]) for name, each in declared.items()}
    restricted = manifest["capabilities"]["untrustedWorkspaces"]["restrictedConfigurations"]
    assert re.findall(r"`(actorlens\.\S+)`", page.partition("## Untrusted")[2]) == restricted


@pytest.fixture
def snippets():
    """All of them in one file, with their placeholders as they stand."""
    top, members = [], []
    for snippet in json.loads(text_of(EXTENSION / "media/snippets.json")).values():
        text = re.sub(r"\$\{\d:([^}]*)}|\$0", r"\1", "\n".join(snippet["body"]))
        is_member = snippet["prefix"] in ("dfunc", "dvar", "dinit")
        (members if is_member else top).append(text.replace("\\\\", "\\"))
    return actor(*members) + "\n".join(top)


def test_snippets_have_no_mistake(snippets):
    assert Project().open(snippets).codes() == []


@needs_swiftc
def test_swiftc_builds_the_snippets(snippets):
    assert compiler_errors({"Main.swift": snippets}) == ""


def test_the_schema_of_calls_files_has_the_keys_that_are_read():
    schema = json.loads(text_of(EXTENSION / "media/calls.schema.json"))
    places = [
        (schema, {"?": 0}),
        (schema["definitions"]["call"], {"calls": [{"?": 0}]}),
        (schema["definitions"]["expect"], {"calls": [{"target": "a", "expect": {"?": 0}}]}),
    ]
    for part, wrong in places:
        with pytest.raises(RunError) as refusal:
            parse_calls(wrong)
        known = re.findall(r"'(\w+)'", str(refusal.value).partition("its keys are")[2])
        assert set(known) == part["properties"].keys() - {"$schema"}
