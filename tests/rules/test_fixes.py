"""Quick fixes in awkward places. Those of the plain cases are tested with the rules' pages."""

import pytest
from support.programs import SYSTEM, Project, texts_after
from support.swiftc import compiler_errors, needs_swiftc

SHOP = "distributed actor Shop {{ {} }}"
PLACE = SHOP.format("distributed func place(_ order: Order<Int>) {}")
SYSTEM_ALIAS = "typealias ActorSystem = LocalTestingDistributedActorSystem"

FIXES = {
    "inout with an implicit return": (
        SYSTEM + SHOP.format("distributed func f(_ a: inout [Int]) -> Int { a.removeLast() }"),
        "f(_ a: [Int]) -> Int {\n    var a = a\n    return a.removeLast() }",
    ),
    "inout that is only read": (
        SYSTEM + SHOP.format("distributed func f(_ a: inout Int) -> Int { a }"),
        "f(_ a: Int) -> Int { a }",
    ),
    "Codable after generic parameters": (
        f"{SYSTEM}struct Order<Tag> where Tag: Hashable {{ var id = 0 }}\n{PLACE}",
        "struct Order<Tag>: Codable where",
    ),
    "Codable after a raw type, and in a cycle": (
        f"{SYSTEM}enum Kind: Int {{ case a }}\n"
        f"struct Order<Tag> {{ var kind: Kind; var parts: [Order] }}\n{PLACE}",
        "enum Kind: Int, Codable {",
    ),
    "the import below a heading": (
        f"// Shop.swift\n\n/// Sells.\ndistributed actor Shop {{\n    {SYSTEM_ALIAS}\n}}",
        "// Shop.swift\n\nimport Distributed\n\n/// Sells.",
    ),
    "the system of a public actor": (
        "import Distributed\npublic distributed actor Shop {\n\tvar stock = 0\n}",
        f"{{\n\tpublic {SYSTEM_ALIAS}\n\tvar stock",
    ),
    "the assignment from a parameter": (
        SYSTEM + SHOP.format("\n  init(on net: ActorSystem) {\n    print(1)\n  }\n"),
        "{\n    self.actorSystem = net\n    print(1)",
    ),
    "the assignment from a new parameter": (
        SYSTEM + SHOP.format("\n  init() {}\n"),
        "init(actorSystem: ActorSystem) {\n      self.actorSystem = actorSystem\n  }",
    ),
    "stubs of properties and local methods": (
        f"{SYSTEM}protocol Open: DistributedActor {{\n  distributed var hours: Int {{ get }}\n"
        "  var sign: String { get set }\n"
        "  @discardableResult func lock(\n    twice: Bool\n  ) -> Int\n}\n"
        "distributed actor Shop {}\nextension Shop: Open {}",
        'distributed var hours: Int { fatalError("not implemented") }',
    ),
}


def fixed(text):
    project = Project().open(text)
    return texts_after(project, project.diagnostics()[0].fixes[0])


@pytest.mark.parametrize(("text", "expected"), FIXES.values(), ids=FIXES)
def test_writes_what_a_person_would(text, expected):
    texts = fixed(text)
    assert expected in texts["Main.swift"]
    assert Project().open_all(texts).codes() == []


@needs_swiftc
@pytest.mark.parametrize("name", FIXES)
def test_swiftc_builds_the_result(name):
    assert compiler_errors(fixed(FIXES[name][0])) == ""
