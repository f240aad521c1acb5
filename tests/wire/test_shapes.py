"""Shapes against what swiftc's JSONEncoder wrote, and the cases in which they are unknown."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from support.programs import Project
from support.swiftc import needs_swiftc

from actorlens_analysis.semantics.signatures import property_type
from actorlens_analysis.wire import model
from actorlens_analysis.wire.model import Direction
from actorlens_analysis.wire.shapes import json_schema
from actorlens_server.presentation.json_shapes import shape_text, unknown_parts

SOURCE = Path(__file__).with_name("values.swift").read_text(encoding="utf-8")
RECORDED = Path(__file__).with_name("values.txt").read_text(encoding="utf-8")
WRITTEN = dict(line.split(" ", 1) for line in RECORDED.splitlines())
ENCODE = "func encode(to encoder: any Encoder) throws {}"
KINDS = {"boolean": (bool,), "integer": (int,), "number": (int, float), "string": (str,)}


def schema_of(project, name, direction=Direction.WRITTEN):
    subject = property_type(project.program, project.decl(name))
    return json_schema(project.program, subject, direction, None)


def fits(schema, shape, value):
    def inner(shape, value):
        return fits(schema, shape, value)

    match schema.resolved(shape), value:
        case model.Scalar(kind), _:
            return type(value) in KINDS[kind]
        case model.Constants(values=values), _:
            return value in [each for _, each in values]
        case model.Nullable(present), _:
            return value is None or inner(present, value)
        case model.ActorReference(identity=identity), _:
            return inner(identity, value)
        case model.Repeated(items), list():
            times, rest = divmod(len(value), len(items))
            return not rest and all(map(inner, items * times, value))
        case model.Row(items), list():
            return len(items) == len(value) and all(map(inner, items, value))
        case model.Keyed(value=each), dict():
            return all(inner(each, member) for member in value.values())
        case model.Record(members), dict():
            present = [m for m in members if m.key in value or not m.is_optional]
            keys = {each.key for each in present}
            return keys == set(value) and all(inner(m.value, value[m.key]) for m in present)
        case model.Choice(cases), dict():
            return any(inner(model.Record((each,)), value) for each in cases)
    return False


def test_each_shape_fits_what_swift_wrote():
    project = Project().open(SOURCE)
    assert list(WRITTEN) == re.findall(r"^let (sample\w+)", SOURCE, re.M)
    schemas = {name: schema_of(project, name) for name in WRITTEN}
    misfits = [n for n, s in schemas.items() if not fits(s, s.root, json.loads(WRITTEN[n]))]
    assert misfits == []


@needs_swiftc
def test_the_record_is_what_swift_writes(write, tmp_path):
    lines = (
        f'print("{name}", String(decoding: try encoder.encode({name}), as: UTF8.self))'
        for name in WRITTEN
    )
    prologue = "let encoder = JSONEncoder(); encoder.outputFormatting = .sortedKeys"
    write("main.swift", "\n".join([SOURCE, prologue, *lines]))
    subprocess.run(["swiftc", "-suppress-warnings", "main.swift"], cwd=tmp_path, check=True)
    launcher = ["swift-exec"] if shutil.which("swift-exec") else []
    command = [*launcher, tmp_path / "main"]
    assert subprocess.check_output(command, cwd=tmp_path, encoding="utf-8") == RECORDED


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        (
            "Optionals",
            '{"once"?: integer, "twice"?: integer | null, "forced"?: integer, "alias"?: integer}',
        ),
        ("Box", '{"value": integer | null}'),
        ("Level", "-1 | 0 | 16 | 17"),
        (
            "Event",
            '{"move": {"_0": integer, "y"?: integer}} | {"SAY": {"t": string}} | {"stop": {}}',
        ),
        ("Folder", '{"children": [Folder, …]}'),
        ("ByInt", "{<Int>: boolean, …}"),
        ("BySuit", '["hearts" | "S", integer, …]'),
        ("Date", "seconds since 2001"),
    ],
)
def test_a_shape_allows_no_more_than_it_must(name, wanted):
    schema = schema_of(Project().open(SOURCE), f"sample{name}")
    assert shape_text(schema, 200) == f"[{wanted}, …]"


def test_a_constant_is_written_but_not_read():
    project = Project().open(SOURCE)
    keys = [
        [
            each.key
            for each in schema_of(project, "sampleSkipping", way).definitions["Skipping"].members
        ]
        for way in Direction
    ]
    assert keys == [["version", "default"], ["default"]]


def test_equal_sources_give_equal_schemas_in_other_programs():
    first = schema_of(Project().open(SOURCE), "sampleTree")
    assert first == schema_of(Project(fresh=True).open(SOURCE), "sampleTree")


def test_a_schema_follows_an_edit_to_a_key():
    project = Project().open(SOURCE)
    assert '"A"' in shape_text(schema_of(project, "sampleAliased"), 80)
    project.replace('a = "A"', 'a = "B"')
    assert '"B"' in shape_text(schema_of(project, "sampleAliased"), 80)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (f"struct S: Codable {{ {ENCODE} }}", "its own 'encode(to:)'"),
        (f"class B: Codable {{ {ENCODE} }}\nclass S: B {{}}", "'B' has its own"),
        (f"protocol P: Codable {{}}\nextension P {{ {ENCODE} }}\nstruct S: P {{}}", "its own"),
        ("import Mail\nstruct S: Codable { var to: Address }", "'Address' is not in these sources"),
        ("import Mail\nstruct S: Codable, Message {}", "'Message' may supply"),
        ("import Mail\n@Model struct S: Codable {}", "'@Model'"),
        ("import Mail\ntypealias S = [Address: Int]", "'Address'"),
        ("struct S {}", "'S' is not 'Encodable'"),
        ("typealias S = (Int, Int)", "is not 'Encodable'"),
        ("typealias S = Character", "is not 'Encodable'"),
        ("import Foundation\ntypealias S = Locale", "not modelled"),
        (
            "struct S: Codable { var a = 1\n"
            'enum CodingKeys: CodingKey { case a; var stringValue: String { "" } } }',
            "computes its keys",
        ),
        (
            "extension KeyedEncodingContainer { func encode(_ v: Int, forKey k: Key) {} }\n"
            "struct S: Codable { var a: Int }",
            "may code 'a'",
        ),
        (
            "struct G<T: Codable>: Codable { var next: [G<[T]>] }\ntypealias S = G<Int>",
            "too many types",
        ),
    ],
)
def test_what_the_declaration_does_not_tell_is_unknown(text, reason):
    [unknown] = unknown_parts(schema_of(Project().open(f"{text}\nlet value: S"), "value"))
    assert reason in unknown.reason
