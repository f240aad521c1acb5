from actorlens_analysis.syntax.lines import LineIndex


def test_lines_end_only_at_line_feeds_and_carriage_returns():
    index = LineIndex("a\r\nb\rc\u2028\f\x85d\n")
    lines = [index.line_text(line) for line in range(index.line_count)]
    assert lines == ["a", "b", "c\u2028\f\x85d", ""]


def test_columns_count_code_points():
    index = LineIndex("a\n😀b")
    assert index.position(3) == (1, 1)
    assert index.offset(1, 1) == 3


def test_positions_outside_the_text_are_clamped():
    index = LineIndex("ab\r\ncd")
    assert [index.offset(*place) for place in [(0, 9), (1, 9), (5, 0), (-1, 1)]] == [2, 6, 6, 0]
    assert index.position(99) == (1, 2)
    assert index.line_text(2) == ""
