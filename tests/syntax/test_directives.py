"""`#if` in each place where Swift allows it."""

import pytest
from syntax.shapes import faults_of, shape_of


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "#if A\na\n#elseif !B\n#else\nb\n#endif",
            "IfConfig([ConfigClause(A [a]), ConfigClause(Prefix(! B)), ConfigClause([b])])",
        ),
        ("#if A\n(a)\n#endif", "IfConfig([ConfigClause(A [Tuple([a])])])"),
        (
            "#if A\n|| B\n#endif",
            "IfConfig([ConfigClause(Sequence(A [OperatorTail(|| B)]))])",
        ),
        (
            "enum E {\n#if A\ncase a\n#endif\n}",
            "Type(enum E [IfConfig([ConfigClause(A [Case([CaseElement(a)])])])])",
        ),
        (
            "@a\n#if A\n@b\n#else\n@c\n#endif\nfunc f()",
            "Function([Attribute(a), Attribute(b), Attribute(c)] func f)",
        ),
        (
            "#if A\n@a func f()\n#endif",
            "IfConfig([ConfigClause(A [Function([Attribute(a)] func f)])])",
        ),
        ("a\n#if A\n.b\n#endif\n.c", "Member(Unread(a member chain with '#if' inside) c)"),
        (
            "switch a {\ncase b: c\n#if A\ncase d: e\n#endif\n}",
            "Switch(a [SwitchCase([CaseItem(b)] {c}), "
            "IfConfig([ConfigClause(A [SwitchCase([CaseItem(d)] {e})])])])",
        ),
        (
            "switch a {\ncase b:\n#if A\n.c\n#endif\n}",
            "Switch(a [SwitchCase([CaseItem(b)] {IfConfig([ConfigClause(A [Member(c)])])})])",
        ),
        ("#sourceLocation()\na", "Macro(sourceLocation); a"),
    ],
)
def test_shape(text, expected):
    assert shape_of(text) == expected


NONSENSE = 'func f() { what is "this }\n'


@pytest.mark.parametrize(
    "header",
    [
        "#if swift(>=99)",
        "#if swift(>=6)",  # the language mode may be 5
        "#if compiler(<5.9)",
        "#if compiler(>=6.2)",
        "#if compiler(>=5.5) && canImport(A)",
        "#if !(compiler(>=5.5.1))",
        "#if compiler(>=5.5)\n#else",
        "#if compiler(>=5.5)\n#elseif A",
        "#if swift(>=99)\n#if A\n#endif",
    ],
)
def test_a_branch_that_a_compiler_may_skip_has_no_faults(header):
    text = f"{header}\n{NONSENSE}#endif\n"
    assert faults_of(text) == []
    assert faults_of(f"func outer() {{\n{header}\nlet = ! 1 2\n#endif\n}}") == []


@pytest.mark.parametrize(
    "header",
    ["#if false", "#if os(iOS)", "#if compiler(>=5.5)", "#if swift(>=99)\n#else"],
)
def test_a_branch_that_every_compiler_parses_has_its_faults(header):
    assert faults_of(f"{header}\nlet = 1\n#endif\n") == [("=", "expected a name, found '='")]


def test_code_after_a_skipped_branch_has_its_faults():
    assert faults_of("#if swift(>=99)\nlet = 1\n#endif\nlet 2") == [
        ("2", "expected a name, found '2'")
    ]


@pytest.mark.parametrize(
    ("text", "underlined", "message"),
    [
        ("#if A\na", "#if", "this '#if' has no '#endif'"),
        ("a\n#endif", "#endif", "this '#endif' follows no '#if'"),
        ("#if\n#endif", "#if", "'#if' needs a condition"),
        ("#if A\n#else\n#elseif B\n#endif", "#elseif", "'#elseif' cannot follow '#else'"),
    ],
)
def test_misplaced_directive(text, underlined, message):
    assert faults_of(text) == [(underlined, message)]
