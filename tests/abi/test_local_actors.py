"""The identifiers of actors that are declared inside a function, as tests often do."""

import re
import subprocess

import pytest
from support.programs import SYSTEM, Project
from support.swiftc import needs_swiftc

from actorlens_analysis.abi.mangling import UnknownIdentifier, identifier_of
from actorlens_analysis.semantics.targets import targets_in

ACTOR = """
  struct Note: Codable {}
  distributed actor Shop {
    private struct Inner: Codable {}
    distributed func place(_ note: Note, in order: [Order]) -> Note? { nil }
    private distributed func inner(_ value: Inner) {}
  }
"""
AROUND = [
    "func plain() {@}",
    "func placeOrder(_ order: Order, at place: Int?) async throws -> [Order] {@ return [] }",
    "func single(_ pair: (Int, Order)) throws {@}",
    "private func hidden(count: Int = 1) async {@}",
    "@MainActor func onMain() {@}",
    "struct Suite { mutating func test() async throws {@} }",
    "final class Case { static func setUp() {@}; private class func make() {@} }",
    "private enum Secret { fileprivate func test(_: Secret) {@} }",
    "private extension Order { func extended() {@} }",
    "extension Int { func foreign() {@} }",
    "distributed actor Outer { distributed func remote(n: Int) {@} }",
]


def identifiers(functions):
    bodies = "\n".join(functions).replace("{@", "{" + ACTOR)
    source = f"{SYSTEM}struct Order: Codable {{}}\n{bodies}"
    program = Project().open(source).program
    targets = targets_in(program, program.files["Main.swift"])
    return source, [identifier_of(program, each) for each in targets]


def test_a_recorded_one():
    _, (place, _) = identifiers(AROUND[:1])
    assert place == "$s3App5plainyyF4ShopL_C5place_2inAaByyF4NoteL_VSgAH_SayAA5OrderVGtYaKFTE"


@needs_swiftc
def test_all_agree_with_swiftc(write):
    source, found = identifiers(AROUND)
    command = ["swiftc", "-parse-as-library", "-module-name", "App", "-emit-silgen"]
    path = write("Main.swift", source)
    sil = subprocess.check_output([*command, path.name], cwd=path.parent, text=True)
    assert set(found) == set(re.findall(r"@(\$s\w+TE)\b", sil))


@pytest.mark.parametrize(
    ("function", "reason"),
    [
        ("func f() { _ = {@} }", "inside a closure"),
        ("func f() { do {@} }", "nested block"),
        ("func f() {@ do { struct Shop {} } }", "more than once"),
        ("func f(_ n: inout Int) {@}", "kind of function"),
        ("struct S { init() {@} }", "kind of function"),
        ("func f() {@ struct Box<T>: Codable {}; typealias Order = Box<Int> }", "is generic"),
        ("func f() { func g() {@} }", "kind of function"),
    ],
)
def test_the_rest_is_unknown(function, reason):
    _, (place, _) = identifiers([function])
    assert isinstance(place, UnknownIdentifier)
    assert reason in place.reason
