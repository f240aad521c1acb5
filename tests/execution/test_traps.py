"""What traps in a debug build of Swift traps here, on the user's line."""

import pytest

SET_UP = """
    var top = Int.max, bottom = Int.min, zero = 0, minus = -1, byte: UInt8 = 255, nan = Double.nan
    var none: Int? = nil, implicit: String! = nil, some = [1, 2, 3], empty: [Int] = [], text = "ab"
    var table = ["a": 1], anything: Any = "text"
"""
TRAPS = {
    "overflow": [
        "_ = top + 1",
        "_ = bottom - 1",
        "_ = top * 2",
        "_ = -bottom",
        "_ = abs(bottom)",
        "_ = bottom / minus",
        "_ = bottom % minus",
        "byte += 1",
        "_ = UInt(zero) - 1",
        "bottom.negate()",
        "_ = [top, 1].reduce(0, +)",
    ],
    "division by zero": ["_ = 1 / zero", "_ = 1 % zero", "top /= zero"],
    "does not fit": [
        "_ = Int8(byte)",
        "_ = UInt(minus)",
        "_ = Int32(top)",
        "_ = Int(nan)",
        "_ = (bottom..<top).count",
        "_ = Int(Double(top))",
        "_ = UInt8(Double(minus))",
    ],
    "is nil": [
        "_ = none!",
        "_ = implicit.count",
        "none! += 1",
        'table["b"]! = 1',
        "_ = empty.first!",
    ],
    "out of range": [
        "_ = some[3]",
        "some[minus] = 0",
        "_ = some[1...3]",
        "_ = some[1...][0]",
        "some.insert(0, at: 4)",
        "some.remove(at: 3)",
        "some.swapAt(0, 3)",
        "some.removeSubrange(2..<5)",
        "_ = text[text.endIndex]",
        "_ = text.index(text.startIndex, offsetBy: 3)",
        "_ = text.index(before: text.startIndex)",
    ],
    "lower bound": ["_ = 0..<minus", "for _ in 1...zero {}", "_ = some[4...]", "_ = nan...1"],
    "": [
        "empty.removeLast()",
        "empty.removeFirst()",
        "some.removeFirst(4)",
        "text.removeLast(3)",
        "_ = some.prefix(minus)",
        "_ = some.dropFirst(minus)",
        "_ = Array(repeating: 0, count: minus)",
        "_ = String(repeating: text, count: minus)",
        "for _ in stride(from: 0, to: 1, by: zero) {}",
        "_ = Int.random(in: 0..<zero)",
        "_ = Character(text)",
        "_ = String(1, radix: zero)",
        "_ = Dictionary(uniqueKeysWithValues: [(zero, 1), (zero, 2)])",
        "_ = [zero: 1, 0: 2]",
        "_ = anything as! Int",
        "struct Failure: Error {}; func fail() throws { throw Failure() }; try! fail()",
        "assert(zero > 0)",
    ],
}
CASES = [(statement, message) for message, group in TRAPS.items() for statement in group]


# A trap ends its run, so each costs a compilation. The everyday suite takes every fifth.
@pytest.mark.parametrize(
    ("statement", "message"),
    [pytest.param(*case, marks=[pytest.mark.slow] * bool(n % 5)) for n, case in enumerate(CASES)],
)
def test_traps_on_its_line(run, statement, message):
    text = f"distributed actor A {{ distributed func go() {{{SET_UP}    {statement}\n}} }}"
    [outcome] = run(text, "go")["outcomes"]
    assert (outcome.get("trap"), outcome["file"], outcome["line"]) == (True, "A.swift", 5)
    assert message in outcome["message"]
