"""A mistake costs at most the member or statement that it is in, and is explained once."""

import re

import pytest
from syntax.shapes import faults_of, located_nodes, shape

from actorlens_analysis.syntax import tree
from actorlens_analysis.syntax.parser import FileParser, parse_file

SHOP = """\
import Distributed

#if canImport(Stock)
distributed actor Shop<Item: Codable> {
    var stock: [String: Int] = ["pear": 1]
    @available(macOS 13, *)
    distributed func order(_ name: String,
                           count: Int) async throws -> Bool {
        for line in lines where line.isOpen {
            print("line \\(line.id)")
        }
        switch stock[name] {
        case let left? where left >= count:
            stock[name] = left - count
        default:
            return names.contains { $0.contains(/a+/) }
        }
        return true
    }

    var total: Int {
        get { stock.values.reduce(0, +) }
    }
    func close() {}
}
#endif

struct Receipt {
    let text = \"""
        thanks
        \"""
}
"""
OUTLINE = ["Shop", "Shop.stock", "Shop.order", "Shop.total", "Shop.close"]
OUTLINE += ["Receipt", "Receipt.text"]


def outline(members, prefix=""):
    for member in members:
        match getattr(member, "node", member):
            case tree.IfConfig(clauses=clauses):
                for clause in clauses:
                    yield from outline(clause.items, prefix)
            case tree.TypeDecl(name=name, members=inner):
                yield prefix + name.text
                yield from outline(inner, f"{prefix}{name.text}.")
            case tree.FunctionDecl(name=name):
                yield prefix + name.text
            case tree.VariableDecl(bindings=[first]):
                yield prefix + shape(first.pattern)


def outline_of(text):
    return list(outline(parse_file(text).members))


def test_the_sample_is_valid():
    assert faults_of(SHOP) == []
    assert outline_of(SHOP) == OUTLINE


@pytest.mark.parametrize(
    ("line", "underlined", "message"),
    [
        ("dis", "dis", "expected a declaration, found 'dis'"),
        ("@", "@", "expected an attribute's name directly after '@'"),
        ("distributed func", "func", "expected a name after 'func'"),
        ("func pay", "pay", "expected '(' after 'pay'"),
        ("func pay(_ sum:", ":", "expected a type after ':'"),
        ("func pay(_ sum: Int", "Int", "expected ',' or ')' after 'Int'"),
        ("func pay(Int) {}", "Int", "expected a name followed by ':', found 'Int'"),
        ("func pay() ->", "->", "expected a type after '->'"),
        ("func default() {}", "default", "'default' is a keyword; as a name it needs backticks"),
        ("var sum: Array<Int", "Int", "expected ',' or '>' after 'Int'"),
        ("var sum =", "=", "expected an expression after '='"),
        ("var sum = self.", ".", "expected a member's name directly after '.'"),
        ("var a = 1 var b = 2", "var", "expected a new line or ';' before 'var'"),
        ("var a = 'b'", "'", "Swift writes strings and characters between straight double quotes"),
        ("struct Till", "Till", "expected '{' after 'Till'"),
        ("/* note", "/* note", "this comment has no closing '*/'"),
        ('var note = """', '"""', 'this string has no closing \'"""\' at the start of a line'),
    ],
)
@pytest.mark.parametrize("before", ["    @available", "    func close", "}\n#endif"])
def test_a_half_typed_member_costs_only_itself(line, underlined, message, before):
    text = SHOP.replace(before, f"    {line}\n{before}")
    assert faults_of(text) == [(underlined, message)]
    assert outline_of(text) == OUTLINE
    located = located_nodes(parse_file(text))
    assert [text[a:b] for node, (a, b), _ in located if isinstance(node, tree.Broken)] == [line]


@pytest.mark.parametrize(
    "line", ["if x {", "names.map { name in", "f(a,", "let a = [1,", '"a\\(b', "self.", "a)", "}"]
)
@pytest.mark.parametrize("before", ["for line", "switch stock", "return true"])
def test_a_half_typed_statement_costs_no_member(line, before):
    text = SHOP.replace(before, f"{line}\n        {before}")
    assert len(faults_of(text)) == 1
    assert outline_of(text) == OUTLINE


@pytest.mark.parametrize("brace", [match.start() for match in re.finditer("}", SHOP)])
def test_a_deleted_closing_brace_costs_nothing_and_blames_its_partner(brace):
    closed = {span[1]: span for _, span, _ in located_nodes(parse_file(SHOP))}
    text = SHOP[:brace] + SHOP[brace + 1 :]
    (fault,) = parse_file(text).faults()
    assert fault.message == "this '{' has no closing '}'"
    assert SHOP[fault.start : brace + 1].count("{") == SHOP[fault.start : brace + 1].count("}")
    assert closed[brace + 1][0] <= fault.start
    assert outline_of(text) == OUTLINE


@pytest.mark.parametrize("brace", [match.start() for match in re.finditer("{\n", SHOP)])
def test_a_deleted_opening_brace_costs_nothing(brace):
    text = SHOP[:brace] + SHOP[brace + 1 :]
    assert faults_of(text) == [("}", "this '}' has no '{' to close")]
    assert outline_of(text) == OUTLINE


def test_balanced_braces_ignore_indentation():
    assert outline_of("  struct A {\nfunc f() {\n      }\nvar b = 1 }") == ["A", "A.f", "A.b"]


def test_a_broken_member_lists_what_it_may_have_declared():
    broken = parse_file("extension A: { func `b`() { } }").members[0].node
    assert broken.words == ("extension", "A", "func", "b")


def test_a_broken_statement_keeps_its_neighbours():
    body = parse_file("func f() {\n  a\n  let = 1\n  b\n}").members[0].node.body
    block, faults = body.parse()
    assert shape(block) == "{a; Broken([let, =]); b}"
    assert [(fault.start, fault.end) for fault in faults] == [(21, 22)]


def test_a_placeholder_is_a_fault_that_costs_nothing():
    text = "func f(a: <#type#>) { g(<#T##() -> Int { }#>) }"
    assert [underlined for underlined, _ in faults_of(text)] == ["<#type#>", "<#T##() -> Int { }#>"]
    assert outline_of(text) == ["f"]


def test_a_statement_before_the_first_case_is_a_fault():
    assert faults_of("switch a { f()\ndefault: break }") == [
        ("f()", "a statement in a 'switch' needs a 'case' or 'default' before it")
    ]


@pytest.mark.parametrize(
    ("opener", "closer", "limit"),
    [
        ("(", ")", 256),
        ("f {", "}", 256),
        ("struct A {", "}", 256),
        ("func f() {", "}", 256),
        ("#if A\n", "\n#endif", 256),
        ('"\\(', ')"', 64),
    ],
)
def test_deep_nesting_is_read_up_to_a_limit_that_the_fault_names(opener, closer, limit):
    assert faults_of(opener * limit + closer * limit) == []
    ((_, message),) = faults_of(opener * 1500 + closer * 1500)
    assert f"more than {limit}" in message


def test_long_chains_are_not_nesting():
    assert faults_of("a" + ".b()" * 2000 + "\n" + "if a {} else " * 2000 + "{}") == []


def damaged_samples():
    for end in range(len(SHOP)):
        yield SHOP[:end]
    for token in re.finditer(r"\w+|\S", SHOP):
        yield SHOP[: token.start()] + SHOP[token.end() :]


def test_every_prefix_and_deletion_gives_a_sound_tree_with_or_without_reuse():
    parser = FileParser()
    for text in damaged_samples():
        fresh, reused = parse_file(text), parser.parse(text)
        assert shape(reused.members) == shape(fresh.members), text
        located = [(span, parent) for _, span, parent in located_nodes(fresh)]
        assert [(span, parent) for _, span, parent in located_nodes(reused)] == located, text
        for (start, end), parent in located:
            first, last = parent or (0, len(text))
            assert first <= start <= end <= last, text
        faults = [(fault.start, fault.end, fault.message) for fault in fresh.faults()]
        assert [(fault.start, fault.end, fault.message) for fault in reused.faults()] == faults
        assert all(0 <= start < end <= len(text) for start, end, _ in faults), text
