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
