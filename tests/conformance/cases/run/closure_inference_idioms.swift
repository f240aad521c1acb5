import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

enum Light: Int, CaseIterable, Comparable, Codable { case red, amber, green; static func < (a: Light, b: Light) -> Bool { a.rawValue < b.rawValue } }
struct Item: Hashable, Codable { var name = "a"; var price = 1.5; var count = 2; var tag: String? = nil }
struct Point: Equatable { var x: Double, y: Double; static let zero = Point(x: 0, y: 0); static func + (a: Point, b: Point) -> Point { .init(x: a.x + b.x, y: a.y + b.y) } }
struct Flags: OptionSet { let rawValue: Int; static let a = Flags(rawValue: 1), b = Flags(rawValue: 2); static let all: Self = [.a, .b] }
let items = [Item(), Item(name: "b", price: 4, count: 0, tag: "t")]
func make<T: Decodable>(_ text: String) throws -> T { try JSONDecoder().decode(T.self, from: Data(text.utf8)) }
func empty<T>() -> [T] { [] }
func pick<T>(_ a: T, _ b: T) -> T { b }
func show(_ value: Double) { print(value) }
func span(_ value: Duration) { print(value) }
enum Oops: Error { case bad(Int) }

distributed actor Idioms {
    distributed func case1() async throws { let d: [Duration] = [1, 2].map { .seconds($0) * 1.5 }; print(d) }
    distributed func case2() async throws { span(.seconds(2) * 3); span(.milliseconds(5) + .seconds(1)); span(.seconds(3) / 2) }
    distributed func case3() async throws { let d: [Duration] = [.seconds(1)]; print(d.reduce(.zero, +) / d.count, d.max() ?? .zero) }
    distributed func case4() async throws { let n: [Int] = try make("[2,1]"); let m: [Int] = empty().sorted(); print(n, m) }
    distributed func case5() async throws { let clock: some Clock<Duration> = .suspending; print(clock.minimumResolution > .zero) }
    distributed func case6() async throws { print([.red, .green].contains(Light.amber), (.red ... .amber).contains(Light.amber)) }
    distributed func case7() async throws { let l = Light.red; print([.amber, .red].firstIndex(of: l) as Any, Set([.red]).contains(l)) }
    distributed func case8() async throws { let s: Set<Light> = Set([.red, .green]).subtracting([.red]); print(s) }
    distributed func case9() async throws { let l: [Light] = [.green, .red].sorted(); print(l) }
    distributed func case10() async throws { let l: Light? = [.green, .red].first; print(l as Any) }
    distributed func case11() async throws { let l: Light = [.green, .red][1]; print(l) }
    distributed func case12() async throws { let p: Point = .zero + .init(x: 1, y: 2); print(p, p == .zero, .zero == p) }
    distributed func case13() async throws { let f: Flags = .a.union(.b); print(f == .all, f.isDisjoint(with: []), Flags.all.subtracting([.a]).rawValue) }
    distributed func case14() async throws { show([1, 2, 3].reduce(0, +) / 2); show((1...3).map { Double($0) }.max() ?? 0) }
    distributed func case15() async throws { show([1, 2].first ?? 0) }
    distributed func case16() async throws { show(stride(from: 0, to: 1, by: 0.25).reduce(0, +)); show(zip([1, 2], [3, 4]).map(*).reduce(0, +) / 2) }
    distributed func case17() async throws { let x: UInt8 = [1, 2].reduce(0) { $0 << 4 | $1 }; print(x) }
    distributed func case18() async throws { let x: [Float] = (0..<3).map { _ in 1 / 3 }; print(x) }
    distributed func case19() async throws { let x: [Double] = Array(repeating: 1, count: 2).map { $0 / 2 }; print(x) }
    distributed func case20() async throws { let x: [Int8] = Array(1...3).reversed(); print(x) }
    distributed func case21() async throws { let x: [UInt8] = (250...255).filter { $0 % 2 == 0 }; print(x) }
    distributed func case22() async throws { let x: Set<Character> = Set(["a", "b"]).union(["c"]); print(x.sorted()) }
    distributed func case23() async throws { let x: [String: Double] = ["a": 1].merging(["a": 2]) { $0 / $1 }; print(x) }
    distributed func case24() async throws { let x = items.first.map { $0.count > 0 ? $0.price : nil } ?? nil; print(x as Any) }
    distributed func case25() async throws { let x = items.map { $0.tag == nil ? nil : $0.count }; print(x) }
    distributed func case26() async throws { let x = items.compactMap { item in item.count == 0 ? nil : (item.name, item.price) }; print(x) }
    distributed func case27() async throws { let x = items.map { item in if item.count > 0 { item.price } else { 0 } }; print(x) }
    distributed func case28() async throws { let x = items.reduce((0, 0)) { ($0.0 + $1.count, $0.1 + $1.price) }; print(x) }
    distributed func case29() async throws { let x = items.reduce((count: 0, names: [String]())) { ($0.count + 1, $0.names + [$1.name]) }; print(x) }
    distributed func case30() async throws { let x = items.reduce(into: (low: Double.infinity, high: 0.0)) { $0 = (min($0.low, $1.price), max($0.high, $1.price)) }; print(x) }
    distributed func case31() async throws { let x = items.reduce(nil) { $0 ?? $1.tag }; print(x as Any) }
    distributed func case32() async throws { let x = items.reduce(0) { $0 + $1.price * Double($1.count) }; print(x) }
    distributed func case33() async throws { let x = items.reduce(into: Set()) { $0.insert($1.count) }; print(x.sorted()) }
    distributed func case34() async throws { let x = items.reduce([:]) { $0.merging([$1.name: $1.count]) { $1 } }; print(x.count) }
    distributed func case35() async throws { let x = items.flatMap { [$0.name, $0.tag] }.compactMap { $0 }; print(x) }
    distributed func case36() async throws { let x = items.flatMap { $0.count > 0 ? [$0.name] : [] }; print(x) }
    distributed func case37() async throws { let x = Dictionary(items.map { ($0.name, [$0.count]) }, uniquingKeysWith: +); print(x["a"]!) }
    distributed func case38() async throws { let x = Dictionary(uniqueKeysWithValues: zip(Light.allCases, 1...)); print(x[.green]!) }
    distributed func case39() async throws { let x = [Light.red: 1, .green: 2.5]; print(x[.red]!) }
    distributed func case40() async throws { let x = [nil, 1, 2.5]; print(x) }
    distributed func case41() async throws { let x = [(1, "a"), (2.5, "b")]; print(x) }
    distributed func case42() async throws { let x = [[], [1], [2.5]]; print(x) }
    distributed func case43() async throws { let x = pick(nil, 3); print(x as Any, pick(1, 2.5), pick([], ["a"]), pick(.red, Light.green)) }
    distributed func case44() async throws { let x = true ? [] : [1]; let y = false ? nil : "a"; let z = true ? .red : Light.green; print(x, y as Any, z) }
    distributed func case45() async throws { let r = Result { try make("1") as Int }.map { $0 + 1 }.flatMap { $0 > 1 ? .failure(Oops.bad($0)) : .success($0) }; print(r) }
    distributed func case46() async throws { let r: Result<Double, Oops> = .success(1).map { $0 / 2 }; print(r) }
    distributed func case47() async throws { let v: Int? = 3; print(v.map(Double.init) ?? 0.5, v.flatMap(Light.init) as Any, v == 3, [v, 2].contains(nil)) }
    distributed func case48() async throws { print(items.map(\.price).map(Int.init), items.map(\.name.count).map(Float.init), ["1", "x"].compactMap(Int.init)) }
    distributed func case49() async throws { print(1 / 2 + 0.5, Double(1 / 2), 7 / 2 * items[0].price, -items[0].price.squareRoot().rounded(), 1 << 3 + 1) }
    distributed func case50() async throws { let w: Int64 = 5; print(max(0, min(w - 1, 3)), (0..<w).map { $0 * 2 }, w.isMultiple(of: 5), (1...10).contains(w), w > Int8.max) }
    distributed func case51() async throws { let u: UInt = 3; for i in stride(from: 0, to: u, by: 2) { print(type(of: i)) }; for i in (0..<2).reversed() { print(i) } }
    distributed func case52() async throws { let t: TimeInterval = 60 * 60 * 24; print(t, Date(timeIntervalSince1970: 0) + 5 < .now, Date.distantPast < .init()) }
    distributed func case53() async throws { var d: [String: [String: Int]] = [:]; d["a", default: [:]]["b", default: 0] += 1; d["a"]?["c"] = 2; print(d["a"]!.values.sorted()) }
    distributed func case54() async throws { var a: [Int?] = .init(repeating: nil, count: 2); a[0] = .some(1); a += [nil]; print(a, a.firstIndex(of: nil) ?? -1) }
    distributed func case55() async throws { let c: Character = "a"; print(("a"..."z").contains(c), ["a", "e"].contains(c), "aeiou".contains(c), c == "a", c.asciiValue! - 97) }
    distributed func case56() async throws { let s = "a b"; print(s.split(separator: " ").map(String.init) == ["a", "b"], s.first == "a", s.prefix(1) + "x", Array(s)[1...] == [" ", "b"]) }
    distributed func case57() async throws { print(items.sorted { ($0.count, $0.name) < ($1.count, $1.name) }.map(\.name), items.max(by: { $0.price < $1.price })?.name ?? "none") }
    distributed func case58() async throws { let any: [Any] = [1, "a", [1: 2], (1, 2), Light.red, Optional(1) as Any]; print(any.compactMap { $0 as? Int }, any.count) }
    distributed func case59() async throws { let x: [String: Any] = ["a": [1, "b"], "c": ["d": nil as Int?]]; print((x["a"] as? [Any])?.count ?? 0, x["c"] is [String: Int?]) }
    distributed func case60() async throws { let k = items.enumerated().filter { $1.count > 0 }.map(\.offset); print(k, items.indices.filter { items[$0].tag != nil }) }
    distributed func case61() async throws { let m = (0..<2).map { r in (0..<2).map { c in r == c ? 1.0 : 0 } }; print(m, m.map { $0.reduce(0, +) }) }
    distributed func case62() async throws { let x: Double = [0.5, 1].enumerated().map { Double($0) * $1 }.reduce(0, +); print(x) }
    distributed func case63() async throws { let n: Int? = nil; let x: Double = n.map { Double($0) } ?? .nan; print(x.isNaN, n ?? .max, (n ?? 0) + 1) }
    distributed func case64() async throws { switch (items[0].price, Light.red as Light?) { case (..<1, _): print(0); case (1..., .red?): print(1); default: print(2) } }
    distributed func case65() async throws { let x: Range<Double> = 0..<1; print(x.contains(0.5), (0...).contains(2.5), x.clamped(to: 0.5..<3)) }
    distributed func case66() async throws { let j = try JSONEncoder().encode(["a": [Light.red]]); print(String(decoding: j, as: UTF8.self), String(data: j, encoding: .utf8) ?? "") }
    distributed func case67() async throws { let t = Task { items.count > 1 ? 1.5 : 2 }; print(await t.value) }
    distributed func case68() async throws { let x = await withTaskGroup(of: (Int, Double).self) { g in for i in 0..<2 { g.addTask { (i, 1) } }; return await g.reduce(into: [:]) { $0[$1.0] = $1.1 } }; print(x.count) }
    distributed func case69() async throws { let x = await withTaskGroup(of: Int?.self) { g in g.addTask { nil }; g.addTask { 2 }; return await g.compactMap { $0 }.reduce(into: []) { $0.append($1) } }; print(x) }
    distributed func case70() async throws { let x = items.lazy.map(\.price).filter { $0 > 2 }.first ?? 0; print(x, Array(items.lazy.compactMap(\.tag))) }
    distributed func case71() async throws { let x: [Substring] = "a,b".split(separator: ",") + ["c"]; let y = [1] + (2...3) + [4].reversed(); print(x, y) }
    distributed func case72() async throws { print(Set(items.map(\.count)) == [0, 2], Set([1, 2]).isSubset(of: 0...3), [1, 2] == Array(1...2), [:] == [1: 2], items.map(\.tag) == [nil, "t"]) }
    distributed func case73() async throws { let o: Int?? = .some(nil); print(o as Any, (o ?? 1) as Any, o.flatMap { $0 } as Any); if case .some(.none) = o { print("inner") } }
}
