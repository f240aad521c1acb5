"""Swift that the tests of the commands, the workspace and the server share."""

from pathlib import Path

REPOSITORY = Path(__file__).parents[2]
EXAMPLES = REPOSITORY / "examples"
BANK = (EXAMPLES / "bank/Bank.swift").read_text(encoding="utf-8")
# From swiftc 6.0.3, for `deposit(_:note:)` in the modules `main` and `App`.
DEPOSIT_IN_MAIN = "$s4main4BankC7deposit_4noteAA7ReceiptVs5Int32V_SStYaKFTE"
DEPOSIT_IN_APP = "$s3App4BankC7deposit_4noteAA7ReceiptVs5Int32V_SStYaKFTE"

ORDER = "struct Order { var id: Int }\n"
CODABLE_ORDER = "struct Order: Codable { var id: Int }\n"
# In another file than the type's, the compiler derives nothing.
CODING_EXTENSION = """extension Order: Codable {
    init(from decoder: any Decoder) throws { self.init(id: 0) }
    func encode(to encoder: any Encoder) throws {}
}
"""
PLACE = "distributed func place(_ order: Order) {}"


def actor(*members, name="Shop"):
    """The members start on line 4, in column 5."""
    lines = [
        "import Distributed",
        f"distributed actor {name} {{",
        "    typealias ActorSystem = LocalTestingDistributedActorSystem",
        *(f"    {member}" for member in members),
        "}",
    ]
    return "\n".join(lines) + "\n"


def manifest(*targets):
    return (
        "// swift-tools-version:5.9\nimport PackageDescription\n"
        f'let package = Package(name: "Sample", targets: [{", ".join(targets)}])\n'
    )
