"""A module is checked as if those that import it were not there."""

import pytest
from support.programs import SYSTEM, Project

SHOP = "public distributed actor Shop"
CODING = "init(from d: any Decoder) throws {}; func encode(to e: any Encoder) throws {}"


@pytest.mark.parametrize(
    ("own", "addition", "code"),
    [
        (
            f"public struct Order {{}}\n{SHOP} {{ distributed func place(_ o: [Order]) {{}} }}",
            f"extension Order: Codable {{ {CODING} }}",
            "unserializable-parameter",
        ),
        (
            f"{SHOP} {{}}\nfunc use(_ s: Shop) async throws {{ try await s.extra() }}",
            "extension Shop { distributed func extra() {} }",
            "unknown-member",
        ),
        (
            f"protocol Open: DistributedActor {{ distributed func open() }}\n{SHOP}: Open {{}}",
            "extension Shop { distributed func open() {} }",
            "missing-witness",
        ),
    ],
)
def test_an_extension_downstream_cures_nothing(own, addition, code):
    project = Project().open(SYSTEM + own, "Shop.swift", "Models")
    project.open(f"import Distributed\nimport Models\n{addition}", "App.swift", "App")
    assert project.codes() == [code]
    project.open(f"import Distributed\n{addition}", "App.swift", "Models")
    assert code not in project.codes()
