"""The values of string literals."""

import pytest
from syntax.shapes import faults_of, shape

from actorlens_analysis.syntax.parser import parse_file


def segments_of(literal):
    assert faults_of(literal) == []
    segments = parse_file(literal).members[0].node.segments
    return [each if isinstance(each, str) else [shape(each.arguments)] for each in segments]


@pytest.mark.parametrize(
    ("literal", "value"),
    [
        ('"a // {"', "a // {"),
        (r'''"\0\t\n\r\"\'\\\u{1F600}"''', "\0\t\n\r\"'\\😀"),
        (r'"\\(a)"', r"\(a)"),
        (r'#"\n\(a)"b"#', r'\n\(a)"b'),
        (r'##"\#n\##n"#"##', '\\#n\n"#'),
        ('#"""#', '"'),
        ('"""\n  a\n\n   "b"\n  """', 'a\n\n "b"'),
        ('"""\n\n  a\n\n  """', "\na\n"),
        ('"""\n\ta \\  \n\tb\n\t"""', "a b"),
        ('"""\r\n  a\r\n  b\r  c\r\n  """', "a\nb\nc"),
        ('"""\n  \\"""\\n  a\n  """', '"""\n  a'),
        ('#"""\n  a\\\n  """ \\#\n  b\n  """#', 'a\\\n""" b'),
        ('"\u2028\f"', "\u2028\f"),
    ],
)
def test_value(literal, value):
    assert segments_of(literal) == [value]


@pytest.mark.parametrize("literal", ['""', '#""#', '"""\n"""', '"""\r\n  """', '"""\n\n  """'])
def test_an_empty_string_has_no_segments(literal):
    assert segments_of(literal) == []


@pytest.mark.parametrize(
    ("literal", "segments"),
    [
        (r'"a\(b)c\(d, e: 1)"', ["a", ["[b]"], "c", ["[d, e: 1]"]]),
        (r'"\(f(")") /* ) */)"', [['[Call(f [")"])]']]),
        (r'"\(f { "}" })"', [['[Call(f [Closure({"}"})])]']]),
        (r'#"\(a)\#(b)"#', [r"\(a)", ["[b]"]]),
        ('"""\n  \\(\na\n)  b\n  \\(c)\n  """', [["[a]"], "  b\n", ["[c]"]]),
    ],
)
def test_interpolation(literal, segments):
    assert segments_of(literal) == segments


@pytest.mark.parametrize(
    ("literal", "underlined", "message"),
    [
        (r'"a\q"', r"\q", r"'\q' is not an escape that Swift knows"),
        (r'"\u{D800}"', r"\u{D800}", r"'\u{D800}' is not a Unicode scalar"),
        (r'"\u1"', r"\u", "a Unicode escape takes one to eight hex digits in braces"),
        ('"a\nb', '"a', "this string has no closing '\"'"),
        ('"a\\(b\nc', '"a\\(b', "an interpolation in this string has no closing ')'"),
        ('"\\(a +)"', ")", "expected an expression, found ')'"),
        (
            '"""\n a\n b\n  """',
            " a",
            'this line must be indented at least as far as the closing \'"""\'',
        ),
        (
            '"""a\n"""',
            '"""',
            'the text of a multi-line string starts on the line after \'"""\'',
        ),
    ],
)
def test_fault(literal, underlined, message):
    assert faults_of(literal) == [(underlined, message)]
