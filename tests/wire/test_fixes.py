"""Each quick fix leaves an old caller nothing to notice, and swiftc builds its text."""

import pytest
from support.programs import SYSTEM, Project, texts_after
from support.swiftc import compiler_errors, needs_swiftc
from support.wire import Edited, compare

SEND = "distributed func send(_ item: String, copies count: Int) -> Int { 1 }"
METHODS = [
    (SEND, "copies count", "times count"),
    (SEND, "func send", "func ship", "-> Int", "async throws -> Int"),
    (SEND, "count: Int", "count: Int, gift: Bool = false"),
    (SEND, "count: Int", "count: Int?"),
    (SEND, "_ item: String, copies count: Int", "copies count: Int, _ item: String"),
    ("distributed func `repeat`(in: Int) {}", "`repeat`(in:", "`default`(`for`:"),
    ("distributed func echo<T>(_ v: T) -> [T] where T: Codable { [v] }", "echo", "wrap"),
    ("distributed var backlog: Int { get async { 1 } }", "backlog", "queued"),
    ("distributed func backlog() -> Int { 1 }", "func backlog() -> Int", "var queued: Int"),
    ("@discardableResult public distributed func a() -> Int { 1 }", "func a", "func b"),
]
KEYS = "enum CodingKeys: {}CodingKey {{ case {}, b }}"
PAYLOADS = [
    ("struct P: Codable {\n  var zip = 1\n  let `in` = 2 // last\n}", "zip", "code"),
    ("struct P: Codable { var zip: Int?; static let n = 1; lazy var m = 1 }", "zip", "code"),
    (f"struct P: Codable {{ var zip = 1, b = 2\n{KEYS.format('', 'zip')} }}", "zip", "code"),
    (
        "struct P: Codable { var a = 1, b = 2\n" + KEYS.format("String, ", 'a = "x\\"y"') + " }",
        *('x\\"y', "z"),
    ),
    ("class B: Codable { var zip = 1 }\nfinal class P: B {}", "zip", "code"),
    ("enum P: Codable { case zip(Int), b }", "zip", "code"),
    ("enum P: Codable { case a(zip: Int, Bool), b }", "zip", "code"),
    ("enum P: String, Codable { case zip, b }", "zip", "code"),
]
EDITS = [
    *((f"distributed actor Depot {{\n    {method}\n}}\n", *edits) for method, *edits in METHODS),
    *(
        (f"{payload}\ndistributed actor Depot {{ distributed func f(_ p: P) {{}} }}\n", *edits)
        for payload, *edits in PAYLOADS
    ),
]


def fixed(text, *edits):
    edited = Edited(text, *edits)
    [found] = edited.found
    [fix] = found.fixes
    return edited.old, texts_after(edited.project, fix)["Main.swift"]


@pytest.mark.parametrize("edit", EDITS)
def test_a_fix_leaves_only_the_new_method_to_warn_of(edit):
    old, text = fixed(*edit)
    project = Project().open(text)
    left = {each.code for each in compare(old, project) if each.severity.value != "hint"}
    assert left <= {"wire-target-added"}
    assert project.codes() == []


@needs_swiftc
def test_swiftc_builds_the_fixes():
    bodies = (fixed(*edit)[1].removeprefix(SYSTEM) for edit in EDITS)
    text = SYSTEM + "".join(f"enum N{n} {{\n{body}}}\n" for n, body in enumerate(bodies))
    assert compiler_errors({"Main.swift": text}) == ""


def test_a_forwarder_passes_a_default_on_so_that_it_does_not_call_itself():
    assert fixed(*EDITS[2])[1].endswith(
        "    distributed func send(_ item: String, copies count: Int) -> Int {\n"
        "        self.send(item, copies: count, gift: false)\n    }\n}\n"
    )


def test_new_coding_keys_follow_the_indentation():
    assert (
        "  let `in` = 2 // last\n\n  private enum CodingKeys: String, CodingKey {\n"
        '    case code = "zip"\n    case `in`\n  }\n}\n'
    ) in fixed(*EDITS[len(METHODS)])[1]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("count: Int", "count: Int8"),
        ("-> Int", "-> Int8"),
        ("count: Int", "count: Int, gift: Bool"),
        (", copies count: Int", ""),
        ("distributed func send", f"{SEND.removeprefix('distributed ')}\ndistributed func ship"),
    ],
)
def test_no_forwarder_is_offered_where_it_would_have_to_guess_or_would_clash(before, after):
    [found] = Edited(EDITS[0][0], before, after).found
    assert found.fixes == ()
