"""Makes a well-typed program from a seed, with calls for it. No call traps or runs for long."""

from __future__ import annotations

import random
import re

_HEADING = """import Distributed
struct Point: Codable, Hashable { var x: Int; var name: String; var marks: [Int] }
enum Shape: Codable, Equatable { case dot, line(Int), box(Point, Double) }
struct Refusal: Error { let code: Int }
final class Cell { var value: Int; init(_ value: Int) { self.value = value } }
protocol Sized { var size: Int { get } }
extension Point: Sized { var size: Int { x &+ marks.count } }
extension String: Sized { var size: Int { unicodeScalars.count } }
extension Shape: Sized {
    var size: Int {
        switch self {
        case .dot: 0
        case .line(let length): length
        case let .box(corner, _): corner.size
        }
    }
}
func pick<T>(_ first: Bool, _ a: T, _ b: @autoclosure () -> T) -> T { first ? a : b() }
func refuse(_ code: Int) throws -> Int {
    if code % 3 == 0 { throw Refusal(code: code) }
    return code / 3
}
"""
_LITERALS = {
    "Int": ["0", "1", "7", "-13", "1000003", "Int.max", "Int.min"],
    "Int8": ["0", "100", "-128"],
    "UInt32": ["0", "9", "4000000000"],
    "Double": ["0.0", "0.1", "-2.5", "1e15", "3e-7"],
    "Bool": ["true", "false"],
    "String": ['""', '"a"', '"Straße"', '"e\\u{301}😀"', '"12"', '"a longer text, with words"'],
    "[Int]": ["[]", "[3, 1, 2]", "[5, 5, -5, 80]"],
    "Int?": ["nil", "4"],
    "[String: Int]": ["[:]", '["a": 1, "12": 2]'],
    "Point": ['Point(x: 1, name: "p", marks: [2])'],
    "Shape": ["Shape.dot", "Shape.line(3)"],
    "Cell": ["Cell(5)"],
    "any Sized": ["Shape.dot"],
    "(Int) -> Int": ["{ $0 &* 3 }"],
}
# `«T»` stands for an expression of type T.
_EXPRESSIONS = {
    "Int": """«Int» &+ «Int» ; «Int» &* «Int» ; «Int» &- «Int» ; «Int» % 11 ; «Int» / 4 ; «Int» >> 3
        ; «Int» ^ «Int» ; «Int» & 255 ; min(«Int», «Int») ; Int(«Int8») ; Int(«UInt32») ; «Point».x
        ; «String».count ; «String».utf8.count ; «[Int]».reduce(0, &+) ; «Int?» ?? «Int»
        ; «Cell».value ; «any Sized».size ; «(Int) -> Int»(«Int») ; «Int».nonzeroBitCount
        ; «[String: Int]»[«String», default: «Int»] ; Set(«[Int]»).count""",
    "Int8": "«Int8» &+ «Int8» ; «Int8» &* «Int8» ; Int8(truncatingIfNeeded: «Int») ; ~«Int8»"
    " ; Int8(clamping: «UInt32»)",
    "UInt32": "«UInt32» &- «UInt32» ; «UInt32» << 5 ; UInt32(truncatingIfNeeded: «Int8»)"
    " ; «UInt32».byteSwapped ; «UInt32» &* «UInt32»",
    "Double": "«Double» + «Double» ; «Double» / 3 ; «Double» * 0.5 ; Double(«Int») ; -«Double»"
    " ; abs(«Double»).squareRoot() ; «Double».rounded()",
    "Bool": """«Int» < «Int» ; «String» < «String» ; «Double» >= «Double» ; «Bool» && «Bool»
        ; «Bool» || «Bool» ; !«Bool» ; «Point» == «Point» ; «Shape» != «Shape» ; «Int?» == «Int?»
        ; «[Int]».contains(«Int») ; «String».hasPrefix(«String») ; «Cell» === «Cell»
        ; «any Sized» is Point ; «[Int]».allSatisfy { $0 > 1 }""",
    "String": """String((«String» + «String»).prefix(40)) ; "\\(«Int»)/\\(«Double»)" ; "\\(«Shape»)"
        ; «String».uppercased() ; String(«String».reversed()) ; String(«Int», radix: 16)
        ; «Point».name ; String(«String».dropFirst()) ; «[Int]».map(String.init).joined()
        ; «String».split(separator: " ").joined(separator: "-")""",
    "[Int]": """Array((«[Int]» + «[Int]»).suffix(9)) ; [«Int», «Int»] ; «[Int]».sorted(by: >)
        ; «[Int]».map(«(Int) -> Int») ; «[Int]».filter { $0 % 2 == 0 } ; «Point».marks
        ; zip(«[Int]», «[Int]»).map { $0 &- $1 } ; «[String: Int]».values.sorted()""",
    "Int?": "«[Int]».first ; «[Int]».max() ; Int(«String») ; try? refuse(«Int»)"
    " ; «Int?».map { ~$0 } ; «[String: Int]»[«String»]"
    " ; («any Sized» as? Point)?.x ; «[Int]».firstIndex(of: «Int»)",
    "[String: Int]": "[«String»: «Int»] ; «[String: Int]».mapValues(«(Int) -> Int»)"
    " ; «[String: Int]».merging(«[String: Int]», uniquingKeysWith: &+)",
    "Point": "Point(x: «Int», name: «String», marks: «[Int]»)",
    "Shape": "Shape.line(«Int») ; Shape.box(«Point», «Double»)",
    "Cell": "Cell(«Int»)",
    "any Sized": "«Point» as any Sized ; «String» as any Sized ; «Shape» as any Sized",
    "(Int) -> Int": "{ (n: Int) -> Int in n &+ «Int» } ; { [k = «Int»] (n: Int) -> Int in n ^ k }",
}
# `‹T›` stands for a variable of type T, and `…` for statements.
_STATEMENTS = [
    "‹Int› &+= «Int»",
    "‹[Int]›.append(«Int»)",
    "‹[Int]›.reverse()",
    "‹Int?› = ‹[Int]›.popLast()",
    "‹Point›.marks = «[Int]»",
    '‹Point›.name.append("ß")',
    "‹Cell›.value = «Int»",
    "‹[String: Int]›[«String»] = «Int?»",
    "total = total &* 31 &+ «Int»",
    "‹Int› = try refuse(«Int» | 1)",
    "print(«Point», «Int8», «UInt32», «Bool»)",
]
_BLOCKS = [
    "if «Bool» {…} else {…}",
    "if let found = «Int?», found > 0 { total &+= found\n…}",
    "for element in «[Int]».prefix(3) { if element % 5 == 0 { continue }\n…}",
    "for turn in 0..<3 {…\nif «Bool» { total &+= turn; break } }",
    "switch «Shape» {\ncase .line(let n) where n > 2:…\ncase .box(let p, _): print(p)\ndefault:…}",
    "do { total &+= try refuse(«Int»)\n…} catch let error as Refusal { print(error.code)\n…}",
    "do { defer { print(«String») }\n…}",
]
_NAMES = {kind: f"v{number}" for number, kind in enumerate(_LITERALS)}
_SENT = {
    "Int": [0, -1, 6, 2**40],
    "String": ["", "héllo wörld", "-7"],
    "[Int]": [[], [9, -2, 4]],
    "Shape": [{"dot": {}}, {"line": {"_0": 9}}],
}
_RESULTS = ["Int", "Int8", "UInt32", "Double", "Bool", "String", "[Int]", "Point", "Shape"]


class _Writer:
    def __init__(self, chance: random.Random) -> None:
        self._chance = chance

    def method(self, name: str) -> str:
        result = self._chance.choice(_RESULTS)
        parameters = ", ".join(f"_ a{n}: {kind}" for n, kind in enumerate(_SENT))
        starts = {kind: self._chance.choice(each) for kind, each in _LITERALS.items()}
        starts |= {kind: f"a{n}" for n, kind in enumerate(_SENT)}
        variables = "".join(f"var {_NAMES[k]}: {k} = {each}\n" for k, each in starts.items())
        shown = ", ".join(f"{_NAMES[kind]}" for kind in _RESULTS)
        return (
            f"distributed func {name}({parameters}) throws -> {result} {{\n{variables}"
            f"{self._statements(2, 8)}print(total, {shown})\n"
            f"return {self._expression(result, 2)}\n}}\n"
        )

    def _statements(self, depth: int, count: int) -> str:
        return "\n" + "".join(f"{self._statement(depth)}\n" for _ in range(count))

    def _statement(self, depth: int) -> str:
        kind = self._chance.choice(list(_LITERALS))
        forms = [_STATEMENTS, [f"‹{kind}› = «{kind}»"], *[_BLOCKS] * (depth > 0)]
        text = self._chance.choice(self._chance.choice(forms))
        text = self._filled(re.sub("‹(.*?)›", lambda found: _NAMES[found[1]], text), 2)
        if re.fullmatch(r"(\S+) = \(?\1\)?", text):  # swiftc rejects `a = a`
            return self._statement(depth)
        return re.sub("…", lambda _: self._statements(depth - 1, 2), text)

    def _filled(self, text: str, depth: int) -> str:
        return re.sub("«(.*?)»", lambda found: self._expression(found[1], depth), text)

    def _expression(self, kind: str, depth: int) -> str:
        roll = self._chance.random()
        if depth == 0 or roll < 0.15:
            literal = f"({self._chance.choice(_LITERALS[kind])} as {kind})"
            return _NAMES[kind] if self._chance.random() < 0.75 else literal
        forms = [each.strip() for each in _EXPRESSIONS[kind].split(" ; ")]
        if roll < 0.25:
            forms = [f"«Bool» ? «{kind}» : «{kind}»", f"pick(«Bool», «{kind}», «{kind}»)"]
        return f"({self._filled(self._chance.choice(forms), depth - 1)})"


def program(seed: int, method_count: int = 6) -> tuple[str, dict[str, object]]:
    """The source, and its calls file's object."""
    chance = random.Random(seed)
    names = [f"m{number}" for number in range(method_count)]
    source = (
        f"{_HEADING}distributed actor Subject {{\n"
        "typealias ActorSystem = LocalTestingDistributedActorSystem\nvar total = 0\n"
        f"{''.join(map(_Writer(chance).method, names))}}}\n"
    )
    calls = [
        {"target": f"{name}({'_:' * len(_SENT)})", "args": list(map(chance.choice, _SENT.values()))}
        for name in names * 2
    ]
    return source, {"actor": "Subject", "calls": calls}
