import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Item: Hashable, Codable, Identifiable { var id = 1; var name = "a"; var price = 1.5 }
enum Oops: Error, LocalizedError { case bad(Int); var errorDescription: String? { "bad" } }
class Base: CustomStringConvertible { var description: String { "\(Self.self)" } }
final class Sub: Base {}
struct Stack<T>: RangeReplaceableCollection { var a: [T] = []; var startIndex: Int { 0 }; var endIndex: Int { a.count }; func index(after i: Int) -> Int { i + 1 }; subscript(i: Int) -> T { a[i] }; mutating func replaceSubrange(_ r: Range<Int>, with c: some Collection<T>) { a.replaceSubrange(r, with: c) } }

distributed actor Idioms {
    distributed func case1() async throws { print(ArraySlice(1...3), ContiguousArray("ab"), Stack([1, 2]).a, Stack(repeating: "a", count: 2).a) }
    distributed func case2() async throws { print(Array([1, 2, 3].lazy.prefix { $0 < 3 }), [1, 2, 3].lazy.drop { $0 < 2 }.count, [1, 2].lazy.prefix { $0 < 2 }.first as Any) }
    distributed func case3() async throws { print("a-b_c".split(separator: "-", maxSplits: 1), "abc".replacing("b", with: "x"), "aXbXc".split(separator: "X").count, "aab".trimmingPrefix("a"), "abc".firstRange(of: "bc") != nil) }
    distributed func case4() async throws { print("Hello".utf8.map { $0 }, "é".unicodeScalars.first!.value, String(UnicodeScalar(65)), Character("A").isLetter, "ß".uppercased(), "a".hashValue == "a".hashValue) }
    distributed func case5() async throws { print(String(255, radix: 2), Int("-ff", radix: 16)!, Double("1e3")!, Bool("true")!, Int(" 1") as Any, Float("inf")!, UInt8("256") as Any) }
    distributed func case6() async throws { var s = "abc"; s.insert(contentsOf: "xy", at: s.index(after: s.startIndex)); s.removeLast(); s.removeAll { $0 == "x" }; s.append("!" as Character); print(s, s.popLast()!, s.utf16.count) }
    distributed func case7() async throws { print("a b".addingPercentEncoding(withAllowedCharacters: .urlQueryAllowed)!, "abc".commonPrefix(with: "abd"), "a,b".components(separatedBy: ","), "abc".compare("abd") == .orderedAscending) }
    distributed func case8() async throws { print("a/b.txt".hasSuffix(".txt"), URL(fileURLWithPath: "/a/b.txt").deletingLastPathComponent().path, URL(string: "https://a.b/c?d=1")!.appending(path: "e")) }
    distributed func case9() async throws { print(URL(string: "https://a.b/c")!.appending(queryItems: [URLQueryItem(name: "q", value: "1 2")]), URL(string: "ws://h:80/p")!.port!, URL(string: "x://h/a/b")!.pathComponents) }
    distributed func case10() async throws { var d = ["a": 1]; d.removeValue(forKey: "z"); print(d.index(forKey: "a").map { d[$0] }!, d.first { $1 == 1 }!, d.compactMapValues { $0 > 0 ? $0 : nil }, d.keys.contains("a"), d.randomElement()!, d.popFirst()!) }
    distributed func case11() async throws { var s: Set = [1, 2, 3]; s.subtract([1]); s.formSymmetricDifference([3, 4]); print(s.sorted(), s.update(with: 2) as Any, s.remove(9) as Any, s.isStrictSuperset(of: [2])) }
    distributed func case12() async throws { var data = Data([1, 2, 3]); data.replaceSubrange(0..<1, with: [9, 9]); print(data, Array(data.dropFirst()), data.subdata(in: 1..<3).count, data.map { String(format: "%02x", $0) }.joined(), data.range(of: Data([2]))!, Data(count: 2).first!) }
    distributed func case13() async throws { print(Data([1, 0, 0, 0]).withUnsafeBytes { $0.loadUnaligned(as: UInt32.self) }, withUnsafeBytes(of: UInt16(258).littleEndian, Array.init), Data(repeating: 7, count: 2).base64EncodedString()) }
    distributed func case14() async throws { let d = Date(timeIntervalSince1970: 86400); print(d, d.distance(to: d + 5), d.formatted(.iso8601), d.timeIntervalSinceReferenceDate, Calendar.current.component(.year, from: d), min(d, .distantFuture) == d) }
    distributed func case15() async throws { print(UUID(uuidString: "E621E1F8-C36C-495A-93FC-0C247A3E6E5F")!.uuid.0, UUID() != UUID(), UUID().uuidString.count, "\(UUID())".count) }
    distributed func case16() async throws { print(Oops.bad(1).localizedDescription, (Oops.bad(1) as Error) is LocalizedError, CancellationError(), type(of: Oops.bad(1) as Error)) }
    distributed func case17() async throws { do { _ = try JSONDecoder().decode(Item.self, from: Data("{}".utf8)) } catch let DecodingError.keyNotFound(key, context) { print(key.stringValue, context.codingPath) } }
    distributed func case18() async throws { let e = JSONEncoder(); e.outputFormatting = [.prettyPrinted, .sortedKeys]; print(String(decoding: try e.encode([Item()]), as: UTF8.self)) }
    distributed func case19() async throws { print(Duration.seconds(1.5).components, Duration.milliseconds(1500) / .seconds(1), Duration.nanoseconds(5) < .zero, Duration.seconds(90)) }
    distributed func case20() async throws { print(round(2.5), floor(-1.5), ceil(1.2), trunc(1.9), log2(8.0), log10(1000.0), atan2(1.0, 1.0), fmod(7, 4), sqrt(Float(2)), cbrt(27.0), 2.0.remainder(dividingBy: 1.5)) }
    distributed func case21() async throws { print([Base(), Sub()], Sub() is Base, ObjectIdentifier(Sub.self) == ObjectIdentifier(type(of: Sub() as Base)), String(reflecting: Sub.self)) }
    distributed func case22() async throws { print((1...10).randomElement() != nil, Int.random(in: 1...1), Double.random(in: 0..<1) < 1, [1].shuffled(), Bool.random() || true) }
    distributed func case23() async throws { print((1..<5).overlaps(4...9), (1...5).clamped(to: 3...9), (1...).prefix(2).map { $0 }, (..<5).contains(1), Array((0..<6).reversed()[...].prefix(2)), (1...3).lowerBound) }
    distributed func case24() async throws { print(1234.5.formatted(), 1234.formatted(), 0.25.formatted(.percent), ["a", "b"].joined(separator: ", "), 3.14159.formatted(.number.precision(.fractionLength(2)))) }
    distributed func case25() async throws { var h = Hasher(); h.combine(1); h.combine("a"); _ = h.finalize(); print(MemoryLayout<Item>.size, MemoryLayout.stride(ofValue: true), Int.bitWidth) }
    distributed func case26() async throws { print([1, 2, 3].sorted(using: KeyPathComparator(\.self, order: .reverse)), ["b", "A"].sorted { $0.localizedStandardCompare($1) == .orderedAscending }, [1, 2, 1].count { $0 == 1 }) }
    distributed func case27() async throws { print(Optional(1).map { $0 + 1 }!, Optional<Int>.none == nil, Result<Int, Oops>.failure(.bad(1)).mapError { $0 as Error }, try Result<Int, Oops>.success(1).get()) }
    distributed func case28() async throws { var o: Int? = 1; print(o.take() as Any, o as Any) }
    distributed func case29() async throws { print(Locale.current.identifier.isEmpty, TimeZone(identifier: "UTC")!.secondsFromGMT(), Measurement(value: 1, unit: UnitLength.kilometers).converted(to: .meters).value) }
}
