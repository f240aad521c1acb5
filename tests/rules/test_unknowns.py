"""What the sources at hand cannot decide is no error; each test also shows the decided twin."""

import pytest
from support.programs import SYSTEM, Project

UNSERIALIZABLE = ["unserializable-parameter"]


def codes(before, parameter="Order", members=""):
    actor = f"distributed actor Shop {{ {members}\ndistributed func place(_ o: {parameter}) {{}} }}"
    return Project().open(f"{SYSTEM}{before}\n{actor}").codes()


@pytest.mark.parametrize(
    "before",
    [
        "import Models",
        "import Models\nstruct Order: Message {}",
        "import Models\nclass Order: Record {}",
        "import Models\nprotocol Item: Message {}\nstruct Order: Item {}",
        "import Models\n@Model struct Order {}",
        "import Models\ntypealias Order = Models.Order",
        "struct Order {}\n#if SERVER\nextension Order: Codable {}\n#endif",
        "struct Order {}\n#if os(macOS)\nextension Order: Codable {}\n#endif",
        "#if os(macOS)\nstruct Order: Codable {}\n#else\nstruct Order {}\n#endif",
    ],
)
def test_a_type_that_may_conform_is_accepted(before):
    assert codes(before) == []


@pytest.mark.parametrize(
    "before",
    [
        "import Models\nstruct Order {}",
        "struct Order {}\n#if false\nextension Order: Codable {}\n#endif",
        "@MainActor @available(*, deprecated) struct Order: Sendable {}",
    ],
)
def test_a_type_of_our_own_that_cannot_conform_is_rejected(before):
    assert codes(before) == UNSERIALIZABLE


def test_an_unread_module_may_extend_a_library_type():
    assert codes("", "Character") == UNSERIALIZABLE
    assert codes("import Extras", "Character") == []
    assert codes("import Extras", "(Int, Int)") == UNSERIALIZABLE


def test_an_unread_module_cannot_replace_a_conditional_conformance():
    assert codes("import Extras\nstruct Order {}", "[String: Order?]") == UNSERIALIZABLE
    assert codes("import Extras", "[Character]") == []


def test_an_unread_system_may_require_anything():
    system = "typealias ActorSystem = ClusterSystem"
    assert codes("import DistributedCluster\nstruct Order {}", members=system) == []


def test_a_half_typed_extension_may_be_the_conformance():
    assert codes("struct Order {}\nextension Order: Codable, {}") == ["syntax-error"]


def test_a_module_cannot_extend_the_types_of_one_that_imports_it():
    shop = (
        "import Models\nimport Extras\ndistributed actor Shop { distributed func f(_ o: Order) {} }"
    )
    project = Project().open(SYSTEM + shop)
    assert project.open("public struct Order {}", "Order.swift", "Models").codes() == []
    assert (
        project.replace("public", "import Extras\npublic", "Order.swift").codes() == UNSERIALIZABLE
    )


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ("await shop.open()", ["missing-try"]),
        ("unknown(await shop.open())", ["missing-try"]),
        ("unknown { await shop.open() }", ["missing-try"]),
        ("unknown { shop in shop.open() }", []),
        ("unknown { (shop: Shop) in shop.open() }", []),
        ("let shop = unknown(); shop.open()", []),
        ("guard case .found(let shop) = unknown() else { return }; shop.open()", []),
        ("for shop in unknown() { shop.open() }", []),
        ("#expect(shop.open())", []),
        ("_ = shop.open", ["isolated-method-value"]),
    ],
)
def test_only_a_known_receiver_makes_a_remote_call(statement, expected):
    actor = "distributed actor Shop { distributed func open() {} }"
    caller = f"func visit(_ shop: Shop) async throws {{ do {{ {statement} }} }}"
    assert Project().open(f"{SYSTEM}import Extras\n{actor}\n{caller}").codes() == expected


NO_SYSTEM = "import Distributed\ndistributed actor Shop {\n}"
SELLING = "protocol Selling: DistributedActor { distributed func sell() }\n"
NO_WITNESS = f"{SYSTEM}{SELLING}distributed actor Shop: Selling {{\n}}"
NO_ASSIGNMENT = f"{SYSTEM}distributed actor Shop {{\ninit(s: ActorSystem) async {{ print(1) }}\n}}"
NOT_CODABLE = f"""{SYSTEM}struct Order: Codable {{
var done: () -> Void }}
distributed actor Shop {{ distributed func place(_ order: Order) {{}} }}"""
OTHER_BUILD = "#if os(macOS)\n{}\n#endif\n"


@pytest.mark.parametrize(
    ("text", "code", "old", "new"),
    [
        (NO_SYSTEM, "missing-actor-system", "import", "import Network\nimport"),
        (NO_SYSTEM, "missing-actor-system", "Shop", "Shop: Service"),
        (NO_SYSTEM, "missing-actor-system", "distributed", "@Service distributed"),
        (NO_SYSTEM, "missing-actor-system", "}", "#service\n}"),
        (
            NO_SYSTEM,
            "missing-actor-system",
            "}",
            OTHER_BUILD.format("typealias ActorSystem = S") + "}",
        ),
        ("distributed actor Shop {}", "missing-import", "dist", "import Network\ndist"),
        (NO_WITNESS, "missing-witness", "Shop: Selling", "Shop: Selling, Service"),
        (
            NO_WITNESS,
            "missing-witness",
            "\n}",
            "\n" + OTHER_BUILD.format("distributed func sell() {}") + "}",
        ),
        (NO_ASSIGNMENT, "invalid-initializer", "print(1)", "giveUp()"),
        (NO_ASSIGNMENT, "invalid-initializer", "print(1)", "self.actorSystem = Systems.shared"),
        (NOT_CODABLE, "underivable-codable", "var done", "@Transient var done"),
        (NOT_CODABLE, "underivable-codable", "Codable", "Codable, Model"),
        (NOT_CODABLE, "underivable-codable", "_ order: Order", ""),
        (
            f"{SYSTEM}protocol P {{ distributed func f() }}",
            "distributed-outside-actor",
            "P",
            "P: Q",
        ),
    ],
)
def test_what_is_unseen_may_cure_a_declaration(text, code, old, new):
    project = Project().open(text)
    assert project.codes() == [code]
    assert project.replace(old, new).codes() == []


def test_a_module_that_may_have_more_files_may_name_its_system_there():
    project = Project().open(NO_SYSTEM)
    project.program.set_incomplete(project.program.modules["App"], "a plugin generates sources")
    assert project.codes() == []


@pytest.mark.parametrize("parameter", ["Order", "Character"])
def test_a_module_that_may_have_more_files_may_have_the_conformance_there(parameter):
    actor = f"distributed actor Shop {{ distributed func place(_ o: {parameter}) {{}} }}"
    project = Project().open(f"{SYSTEM}struct Order {{}}\n{actor}")
    assert project.codes() == UNSERIALIZABLE
    project.program.set_incomplete(project.program.modules["App"], "a plugin generates sources")
    assert project.codes() == []


def test_an_actor_whose_system_is_unknown_still_has_to_assign_it():
    project = Project().open("import Network\n" + NO_ASSIGNMENT.replace(SYSTEM, ""))
    assert project.codes() == ["invalid-initializer"]
    assert project.replace("print(1)", "actorSystem = s").codes() == []
