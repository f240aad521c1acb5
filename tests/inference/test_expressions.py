"""The types that expressions get. The table is also put to swiftc, where there is one."""

import shutil
import subprocess

import pytest
from support.programs import Project

from actorlens_analysis.inference import checked

DECLARATIONS = """
struct Item { var name: String; var price: Double; var count: UInt8? }
enum Side { case left, right(Int) }
func pick(_ value: Int) -> Int8 { 0 }
func pick(_ value: Double) -> Int16 { 0 }
func pick<T>(_ value: T) -> Int32 { 0 }
func run(first: () -> Void = {}, then: () -> Int) -> Int { then() }
infix operator <>: MultiplicationPrecedence
func <> (a: Int, b: Int) -> String { "" }
"""
PARAMETERS = "_ items: [Item], _ f: Float, _ maybe: Int?, _ forced: Int!, _ text: String"
TYPES = {
    "1 + 2.5": "Double",
    "1 / 2 * f + 3": "Float",
    "-f * -2": "Float",
    "max(1, 2.5, 3)": "Double",
    "[1, 2.5]": "[Double]",
    "[1, nil]": "[Int?]",
    '["a": [], "b": [f]]': "[String: [Float]]",
    "Set([1, 2])": "Set<Int>",
    "maybe ?? 0": "Int",
    "maybe ?? maybe": "Int?",
    "5 == maybe": "Bool",
    "forced": "Int?",
    "forced + 1": "Int",
    "f > 0 ? 1 : f": "Float",
    "f > 0 ? nil : text": "String?",
    "items.first?.count": "UInt8?",
    "items.first?.name.count ?? 0": "Int",
    "try? pick(1)": "Int8?",
    "pick(1.5)": "Int16",
    "pick(text)": "Int32",
    "items.map(\\.price)": "[Double]",
    "items.compactMap { $0.count }": "[UInt8]",
    "items.reduce(0) { $0 + $1.price }": "Double",
    "items.reduce(0) { $0 + ($1.count ?? 1) }": "UInt8",
    "items.map { $0.price }.reduce(0, +)": "Double",
    "items.enumerated().map { index, item in (index, item.name) }": "[(Int, String)]",
    "items.compactMap { item -> Int? in if item.price < 0 { return nil }; return 1 }": "[Int]",
    "items.map { if $0.price > 0 { $0.price } else { 0.0 } }": "[Double]",
    "[1, 2].map(Side.right)": "[Side]",
    "[1, 2].map(String.init)": "[String]",
    "Dictionary(grouping: items, by: { $0.name })": "[String: [Item]]",
    "items.reversed()[0]": "Item",
    "items[...]": "ArraySlice<Item>",
    "0..<items.count - 1": "Range<Int>",
    "UInt64(18446744073709551615)": "UInt64",
    "Int(text)": "Int?",
    "(0...100).contains(f)": "Bool",
    '("a"..."z").contains(text.first!)': "Bool",
    "[1, 2].firstIndex(of: f)": "Int?",
    "f * [1, 2][0]": "Float",
    "3.squareRoot()": "Double",
    "[(Int, String)]()": "[(Int, String)]",
    "run { 1 }": "Int",
    '"a" + 1 <> 2': "String",
    "text as? Int ?? 1": "Int",
    "[Duration.seconds(1)].reduce(.zero, +)": "Duration",
    "pick(.max.advanced(by: -1) as Int)": "Int8",
    "try? maybe ?? { throw CancellationError() }()": "Int?",
    "\\Item.name": "WritableKeyPath<Item, String>",
    "\\Item.name.count": "KeyPath<Item, Int>",
    "items[0][keyPath: \\.count]": "UInt8?",
    "[UInt8(1)] + repeatElement(0, count: 2)": "[UInt8]",
}


def check(body):
    return Project().open(f"{DECLARATIONS}\nfunc test({PARAMETERS}) {{\n{body}\n}}")


@pytest.mark.parametrize(("expression", "expected"), TYPES.items())
def test_infers_the_type(expression, expected):
    project = check(f"let value = {expression}")
    assert [node.reason for node in project.nodes(checked.Unresolved, "test")] == []
    assert project.variables("test")["value"] == expected


@pytest.mark.skipif(not shutil.which("swiftc"), reason="swiftc is not on PATH")
def test_swiftc_infers_the_same_types(tmp_path):
    checks = (f"do {{ var v = {e}; same(&v, ({t}).self) }}" for e, t in TYPES.items())
    same = "func same<T>(_ value: inout T, _ type: T.Type) {}"
    body = "\n".join(checks)
    (tmp_path / "a.swift").write_text(
        f"{DECLARATIONS}{same}\nfunc test({PARAMETERS}) {{\n{body}\n}}"
    )
    command = ["swiftc", "-typecheck", "-suppress-warnings", "a.swift"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        ("let value: UInt8 = 256", "256 does not fit in 'UInt8'"),
        ("let value: Int = text", "'String' stands where 'Int' is needed"),
        ("text = text", "constant"),
        ("items.append(items[0])", "constant"),
        ("_ = f + Double(1)", "no operator '+' that actorlens knows takes 'Float' and 'Double'"),
        ("_ = text.frobnicate()", "'String' has no member 'frobnicate' that actorlens knows"),
        ("_ = Builtin.add(1, 2)", "'Builtin' is neither in these sources nor in the library"),
        ("_ = text._storage", "no member '_storage'"),
        ("_ = " + " + ".join(["1"] * 3000), "too complex"),
    ],
)
def test_what_does_not_check_costs_only_its_statement(statement, reason):
    project = check(f"{statement}\nlet after = 1.5")
    assert reason in project.nodes(checked.Unresolved, "test")[0].reason
    assert project.variables("test")["after"] == "Double"


def test_a_long_chain_of_literals_takes_the_type_at_its_end():
    assert check(f"let value = {'1 + 2 * ' * 40}f").variables("test")["value"] == "Float"


def test_a_missing_member_names_the_absent_module_that_could_add_it():
    project = Project().open("import Mail\nfunc test(text: String) { _ = text.address }")
    [found] = project.nodes(checked.Unresolved, "test")
    assert found.reason.endswith("actorlens knows, and the source of 'Mail' is not available")
