import pytest
from support.sources import (
    CODABLE_ORDER,
    CODING_EXTENSION,
    EXAMPLES,
    ORDER,
    PLACE,
    REPOSITORY,
    actor,
    manifest,
)

from actorlens_analysis import rules

INOUT = "distributed func add(_ n: inout Int) {}"


@pytest.fixture
def findings(actorlens):
    def findings(*arguments):
        done = actorlens("check", *arguments, "--format", "json")
        found = [(each["file"], each["line"], each["code"]) for each in done.json["diagnostics"]]
        assert (done.status, done.err) == (int(bool(found)), "")
        return found

    return findings


def test_the_examples_are_clean(actorlens):
    done = actorlens("check", EXAMPLES)
    assert (done.status, done.out) == (0, "Checked 4 files: no errors.\n")


def test_text_puts_carets_under_the_fault_after_tabs_and_wide_characters(actorlens, write):
    write("Shop.swift", actor(f"\t/* 注文 */ {INOUT}"))
    [found] = actorlens("check", "--format", "json").json["diagnostics"]
    heading, source, carets, *rest = actorlens("check").out.split("\n")
    assert heading == f"Shop.swift:4:{found['column']}: error[inout-parameter]: {found['message']}"
    assert source == f"  4 |         /* 注文 */ {INOUT}"
    cells_added = len("  4 | ") + 3 + 2  # by the margin, the tab and the two wide characters
    assert carets.index("^") == found["column"] - 1 + cells_added
    page = REPOSITORY / "docs/rules/inout-parameter.md"
    assert rest[-5:-3] == [f"  help: {found['help']}", f"  docs: {page}"]
    assert rest[-3:] == ["", "Checked 1 file: 1 error.", ""]


@pytest.mark.parametrize("start", ["", "\ufeff"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_line_ends_and_a_byte_order_mark_move_nothing(findings, write, start, line_end):
    write("Shop.swift", start + actor(INOUT).replace("\n", line_end))
    assert findings() == [("Shop.swift", 4, "inout-parameter")]


def test_files_that_cannot_be_read_are_named_and_the_rest_are_checked(findings, write, tmp_path):
    write("Latin.swift", "\n// café".encode("latin-1"))
    (tmp_path / "Dangling.swift").symlink_to("nowhere")
    write("Shop.swift", actor(INOUT))
    assert findings() == [
        ("Dangling.swift", 1, "unreadable-file"),
        ("Latin.swift", 2, "unreadable-file"),
        ("Shop.swift", 4, "inout-parameter"),
    ]


def test_a_named_file_sees_its_siblings_and_only_it_is_reported(findings, write):
    write("Shop.swift", ORDER + actor(PLACE))
    write("Other.swift", CODING_EXTENSION + actor(INOUT, name="Other"))
    assert findings("Shop.swift") == []


def test_module_makes_exactly_the_paths_one_module(findings, write):
    write("a/Shop.swift", actor(PLACE))
    write("a/Coding.swift", CODING_EXTENSION)
    write("b/Order.swift", ORDER)
    assert findings("a", "b", "--module", "App") == []
    assert findings("a/Shop.swift", "b", "--module", "App") == [
        ("a/Shop.swift", 4, "unserializable-parameter")
    ]


def test_unrelated_files_side_by_side_keep_their_own_types(findings, write):
    write("Bad.swift", ORDER + actor(PLACE))
    write("Good.swift", CODABLE_ORDER + actor(PLACE))
    assert findings() == [("Bad.swift", 5, "unserializable-parameter")]


def test_two_packages_may_use_the_same_module_names(findings, write):
    for package, conformance in (("bad", ""), ("good", ": Codable")):
        write(f"{package}/Package.swift", manifest())
        write(f"{package}/Sources/Models/Order.swift", f"public struct Order{conformance} {{}}")
        write(f"{package}/Sources/App/Shop.swift", "import Models\n" + actor(PLACE))
        write(f"{package}/.build/checkouts/Other/Other.swift", actor(INOUT))
    assert findings() == [("bad/Sources/App/Shop.swift", 5, "unserializable-parameter")]


def test_an_internal_error_costs_one_file(actorlens, write, monkeypatch):
    write("A.swift", "// fault")
    write("Shop.swift", actor(INOUT))
    check_in_steps = rules.check_in_steps
    monkeypatch.setattr(
        rules,
        "check_in_steps",
        lambda p, file: 1 / 0 if "fault" in file.text else check_in_steps(p, file),
    )
    done = actorlens("check", "--format", "json")
    assert done.status == 2
    assert done.err.startswith("actorlens: A.swift is unchecked: internal error")
    assert [each["file"] for each in done.json["diagnostics"]] == ["Shop.swift"]
