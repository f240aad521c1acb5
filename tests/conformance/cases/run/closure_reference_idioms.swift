import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct V: Hashable, Comparable, Codable { var x = 0.0, y = 0.0; static let one = V(x: 1, y: 1); static func * (a: V, k: Double) -> V { V(x: a.x * k, y: a.y * k) }; static func * (k: Double, a: V) -> V { a * k }; static prefix func - (a: V) -> V { a * -1 }; static func < (a: V, b: V) -> Bool { a.x < b.x }; func scaled(by k: Double = 2) -> V { self * k }; mutating func flip() { x = -x } }
enum Shape: Equatable { case dot, circle(Double), box(w: Int, h: Int); static func square(_ n: Int) -> Shape { .box(w: n, h: n) } }
struct Name: ExpressibleByStringLiteral, Hashable { let text: String; init(stringLiteral v: String) { text = "lit " + v }; init(_ v: String) { text = v }; init(id: Int) { text = "#\(id)" } }
struct Wrap<T> { var value: T; init(_ value: T) { self.value = value }; init(many: T...) { value = many[0] }; func map<U>(_ f: (T) -> U) -> Wrap<U> { .init(f(value)) } }
class Animal { required init() {}; class func make() -> Self { Self() }; func sound() -> String { "..." }; var legs: Int { 4 } }
final class Bird: Animal { override func sound() -> String { "tweet" }; override var legs: Int { 2 } }
protocol Greeter { func hello() -> String }
extension Greeter { func hello() -> String { "default" }; func bye() -> String { "ext" } }
struct Loud: Greeter { func hello() -> String { "LOUD" }; func bye() -> String { "own" } }
func over(_ v: Int) -> String { "int" }
func over(_ v: Double) -> String { "double" }
func over(_ v: Any) -> String { "any" }
func over<T: Collection>(_ v: T) -> String { "collection" }
func over(_ v: Int?) -> String { "optional" }
func via<T>(_ v: T) -> String { over(v) }
func twice(_ f: (Int) -> Int) -> Int { f(f(1)) }
func bump(_ v: inout Int, by n: Int = 1) { v += n }
func ret() -> Int { 1 }
func ret() -> String { "s" }

distributed actor Idioms {
    distributed func case1() async throws { let v: V = .init(x: 1) * 2; let w: V = -.one; let u: V = 3 * .one.scaled(); print(v, w, u) }
    distributed func case2() async throws { print([1.5].map(Shape.circle), [(1, 2)].map(Shape.box), [3].map(Shape.square), zip([1], [2]).map(Shape.box(w:h:))) }
    distributed func case3() async throws { print([1].map(Name.init), ["a"].map(Name.init(_:)), ["a"].map { Name($0) }, Name("b")) }
    distributed func case4() async throws { print([1, 2].map(Wrap.init).map(\.value), Wrap(1).map(String.init).value, Wrap(many: 1, 2).value) }
    distributed func case5() async throws { print([V.one].map(V.scaled).map { $0(3) }) }
    distributed func case6() async throws { let f = V.one.scaled(by:); print(f(4), [V.one, V()].sorted(by: <), [V.one].contains(.one), [V.one].map(-)) }
    distributed func case7() async throws { let kinds: [Animal.Type] = [Animal.self, Bird.self]; print(kinds.map { $0.make().sound() }, kinds.map { $0.init().legs }) }
    distributed func case8() async throws { let a = [Animal(), Bird()]; print(a.map(\.legs), a.map { type(of: $0) }, a.compactMap { $0 as? Bird }.count, a.map(Animal.sound).map { $0() }) }
    distributed func case9() async throws { let g: any Greeter = Loud(); print(g.hello(), g.bye(), Loud().bye(), [Loud()].map { ($0 as Greeter).bye() }) }
    distributed func case10() async throws { print(over(1), over(1.0), over("a"), over([1]), over(nil), over(true), over(Int8(1)), via(1), over(1 / 2.0), over(Optional(1))) }
    distributed func case11() async throws { print([1].map(over), [1.5].map(over), ["a"].map(over), [true].map(over)) }
    distributed func case12() async throws { print(twice { $0 * 3 }, twice(abs), twice(-), twice(\.bitWidth), twice([5, 6, 7, 8, 9, 10, 11].index(after:))) }
    distributed func case13() async throws { var t = (a: 1, b: [2]); bump(&t.a); bump(&t.b[0], by: 5); var d = ["k": 1]; bump(&d["k"]!); bump(&d["n", default: 9]); print(t, d["k"]!, d["n"]!) }
    distributed func case14() async throws { let i: Int = ret(); let s: String = ret(); print(i, s, ret() + 1, ret() + "x", (ret() as String).count) }
    distributed func case15() async throws { print(["1", "x"].map(Int.init), [65].map(UnicodeScalar.init), [1.9].map(Int.init), [1].map(Double.init), ["a"].map(Character.init), [1].map(String.init)) }
    distributed func case16() async throws { print([[1, 2]].map(Set.init).map(\.count), ["ab"].map(Array.init), [[1]].flatMap(Array.init), ["a b"[...]].map(String.init), [Data([104])].compactMap { String(data: $0, encoding: .utf8) }) }
    distributed func case17() async throws { print([1, 2].map(String.init(describing:)), ["a"].map(String.init(reflecting:)), [3].map(Optional.some), [3].map(Result<Int, Never>.success)) }
    distributed func case18() async throws { print([3, 1].reduce(Int.max, min), [3, 1].reduce(0, max), [[1], [2]].reduce([], +), ["a", "b"].reduce("", +), [true].reduce(true) { $0 && $1 }, [1.5, 2].reduce(1, *)) }
    distributed func case19() async throws { print([1, 2, 3].filter([2, 3].contains), "hello".filter(Set("lo").contains), [1, 2].allSatisfy((1...2).contains), ["a"].map("x".appending)) }
    distributed func case20() async throws { var out: [Int] = []; [1, 2].forEach { out.append($0) }; [3].forEach { print($0) }; out.sort(by: >); print(out, out.max(by: <)!) }
    distributed func case21() async throws { let u: Character? = "a"; print(u.map(String.init) ?? "", u?.isLetter == true, u.flatMap(\.wholeNumberValue) as Any, u.map { [$0] } ?? []) }
    distributed func case22() async throws { let s = Shape.box(w: 1, h: 2); if case .box(let w, 2) = s, case 0...1 = w { print(w) }; if case let .box(size) = s { print(size.h) }; print(s == .dot, s != .square(1)) }
    distributed func case23() async throws { let x: Shape? = nil; switch x { case .dot: print(1); case .circle?, .box: print(2); case nil: print(3) }; print(x == .none, x ?? .dot) }
    distributed func case24() async throws { var vs = [V(x: 1)]; vs[0].flip(); vs.indices.forEach { vs[$0].y += 1 }; for i in vs.indices { vs[i] = vs[i].scaled() }; var o: V? = .one; o?.flip(); o!.y *= 2; print(vs, o!) }
    distributed func case25() async throws { let k = \V.x; var v = V(); v[keyPath: k] = 2; let all: [PartialKeyPath<V>] = [\.x, \.y]; print(all.map { v[keyPath: $0] }, k == \V.x, [v].map(\.self), (\[V].[0]).appending(path: k) == \[V].[0].x) }
    distributed func case26() async throws { let table: [String: (Double, Double) -> Double] = ["+": (+), "pow": pow, "min": min, "hyp": { ($0 * $0 + $1 * $1).squareRoot() }]; print(table.keys.sorted().map { table[$0]!(3, 4) }) }
    distributed func case27() async throws { var fs: [() -> Int] = []; for i in 0..<2 { var n = i; fs.append { n += 10; return n } }; print(fs.map { $0() }, fs.map { $0() }) }
    distributed func case28() async throws { let compose = { (f: @escaping (Int) -> Int) in { (x: Int) in f(f(x)) } }; print(compose { $0 + 3 }(1)) }
    distributed func case29() async throws { let maybe: ((Int) -> Int)? = nil; print(maybe?(1) as Any, (maybe ?? { $0 })(2), maybe.map { $0(1) } as Any, maybe == nil) }
    distributed func case30() async throws { let n = 5; print(n.isMultiple(of: 2) ? "even" : n > 3 ? "big" : "odd", "\(n == 1 ? "" : "s")", -n % 3, n &<< 62, ~n, Double(n) / 2, n.description.count) }
    distributed func case31() async throws { let pairs = [("a", 1), ("b", 2)]; print(pairs.map { "\($0)\($1)" }, pairs.map { $0.0 }, pairs.first { _, n in n > 1 }!, pairs.sorted { $0 > $1 }, pairs.contains { $0 == ("a", 1) }) }
    distributed func case32() async throws { let d = [1: "a"]; for (k, v) in d { print(k, v) }; print(d.map { ($1, $0) }, d.map(\.value), Array(d), d.filter { k, _ in k > 0 }, d.min { $0.key < $1.key }!) }
    distributed func case33() async throws { let (a, (b, _)) = (1, (2.5, "c")); var (x, y) = (1, 2); (x, y) = (y, x + y); swap(&x, &y); print(a, b, x, y) }
    distributed func case34() async throws { let o: Int? = 2; if let o, o > 1, let h = Optional(o / 2) { print(h) }; guard let z = o.map({ $0 * 2 }) else { return }; print(z, o.map { $0 > 1 } ?? false, o! + 1) }
    distributed func case35() async throws { let w: [Double] = [1, 2, 4]; print(zip(w, w.dropFirst()).map { $1 - $0 }, w.map { 100 * $0 / w.reduce(0, +) }.map { $0.rounded() }, w.indices.max { w[$0] < w[$1] }!, w.sorted()[w.count / 2]) }
    distributed func case36() async throws { let f: Float = 0.1; print(f * 3, 1 - f, f + .ulpOfOne, max(f, 0), f > 1 / 3, Double(f), CGFloat(2) * 1.5, Int(f * 100), Float.pi / 2) }
    distributed func case37() async throws { let b: UInt8 = 200; print(b &+ 100, b >> 4 & 0xF, Int(b) << 8 | 1, b / 3 * 2, UInt16(b) * 2, b == 200, [b].contains(200), b.leadingZeroBitCount, 255 - b) }
    distributed func case38() async throws { let names: [Name] = ["a", "b"]; let byName: [Name: [Name]] = ["a": ["b"]]; print(names.contains("a"), byName["a"]!, names.first == "a") }
    distributed func case39() async throws { let text = "a=1&b=2"; let q = Dictionary(uniqueKeysWithValues: text.split(separator: "&").map { $0.split(separator: "=") }.map { (String($0[0]), Int($0[1]) ?? 0) }); print(q["b"]!) }
    distributed func case40() async throws { func fib(_ n: Int, _ memo: inout [Int: Int]) -> Int { if let m = memo[n] { return m }; let r = n < 2 ? n : fib(n - 1, &memo) + fib(n - 2, &memo); memo[n] = r; return r }; var m: [Int: Int] = [:]; print(fib(40, &m)) }
    distributed func case41() async throws { let r = (try? { () throws -> Int? in nil }()) ?? -1; let e: Result<Int, any Error> = .init { 1 }; print(r, (try? e.get()) == 1) }
    distributed func case42() async throws { let s: Set<V> = [.one, .init(), .one * 1]; let d: [V: Shape] = [.one: .dot]; print(s.count, d[.one] == .dot, d[.init(), default: .circle(1)], s.contains(.init(x: 1, y: 1)), max(V.one, .init())) }
    distributed func case43() async throws { let t = Date(timeIntervalSince1970: 10); print(t.addingTimeInterval(-5 * 60) < t, t - 1 < t, (t...t + 5).contains(t), t.timeIntervalSince(.init(timeIntervalSince1970: 0)), [t].max() ?? .distantPast) }
    distributed func case44() async throws { let grid = [[1, 2], [3, 4]]; print(grid[0].indices.map { c in grid.map { $0[c] } }, grid.joined().reduce(0, +), grid.enumerated().flatMap { r, row in row.enumerated().map { (r, $0, $1) } }.last!, grid.map { $0.reversed() as [Int] }) }
    distributed func case45() async throws { let n = 3; let a = Array(repeating: Array(repeating: 0, count: n), count: 2); let b = [[Bool]](repeating: .init(repeating: false, count: 1), count: 1); let c = [Int: [Int]](); print(a, b, c, Array(0..<n) + [9], [Int](1...n)) }
}
