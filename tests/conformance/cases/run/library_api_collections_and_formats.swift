import Distributed
import Foundation

struct Bag<Element: Hashable>: SetAlgebra {
    var items: Set<Element> = []
    init() {}
    func contains(_ member: Element) -> Bool { items.contains(member) }
    func union(_ other: Bag) -> Bag { Bag(items.union(other.items)) }
    func intersection(_ other: Bag) -> Bag { Bag(items.intersection(other.items)) }
    func symmetricDifference(_ other: Bag) -> Bag { Bag(items.symmetricDifference(other.items)) }
    @discardableResult mutating func insert(_ new: Element) -> (
        inserted: Bool, memberAfterInsert: Element
    ) { items.insert(new) }
    @discardableResult mutating func remove(_ member: Element) -> Element? { items.remove(member) }
    @discardableResult mutating func update(with new: Element) -> Element? {
        items.update(with: new)
    }
    mutating func formUnion(_ other: Bag) { items.formUnion(other.items) }
    mutating func formIntersection(_ other: Bag) { items.formIntersection(other.items) }
    mutating func formSymmetricDifference(_ other: Bag) {
        items.formSymmetricDifference(other.items)
    }
}
struct Stack: RangeReplaceableCollection, MutableCollection, RandomAccessCollection {
    var items: [Int] = []
    var startIndex: Int { 0 }
    var endIndex: Int { items.count }
    subscript(i: Int) -> Int {
        get { items[i] }
        set { items[i] = newValue }
    }
    mutating func replaceSubrange<C: Collection>(_ range: Range<Int>, with new: C)
    where C.Element == Int { items.replaceSubrange(range, with: new) }
}
func utc() -> Calendar {
    var c = Calendar(identifier: .gregorian)
    c.timeZone = .gmt
    return c
}
func gcd<T: BinaryInteger>(_ a: T, _ b: T) -> T { b == 0 ? a : gcd(b, a % b) }

distributed actor Examples {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    distributed func example1() {
        let names = ["b", "A", "a", "é", "E", "e", "f", "a10", "a2", "a b", "a-b", "_x", "Éa", "è"]
        print(
            names.sorted { $0.localizedCompare($1) == .orderedAscending },
            names.sorted { $0.localizedCaseInsensitiveCompare($1) == .orderedAscending },
            names.sorted { $0.localizedStandardCompare($1) == .orderedAscending })
    }

    distributed func example2() {
        print(
            (32..<127).map { String(UnicodeScalar($0)) }.sorted {
                $0.localizedCompare($1) == .orderedAscending
            }.joined(),
            "áàăâǎåäãa".map(String.init).sorted { $0.localizedCompare($1) == .orderedAscending })
    }

    distributed func example3() {
        print(
            "a1 é\u{301}€(".unicodeScalars.map(\.properties.generalCategory),
            CharacterSet(charactersIn: "12").isSubset(of: .decimalDigits),
            CharacterSet.letters.isDisjoint(with: CharacterSet(charactersIn: "1a")))
    }

    distributed func example4() {
        "a\r\nb\n\nc\n".enumerateLines { line, stop in
            print("<\(line)>")
            stop = line.isEmpty
        }
    }

    distributed func example5() {
        let r = CGRect(x: 4, y: 0, width: -4, height: 2.5)
        print(
            r.minX, r.midY, r.contains(CGPoint(x: 4, y: 1)),
            r.intersects(CGRect(x: 4, y: 0, width: 1, height: 1)),
            r.intersection(r.offsetBy(dx: 1, dy: 1)).width, r.union(.zero).height,
            r.insetBy(dx: 3, dy: 0).isNull, r.contains(r.insetBy(dx: 1, dy: 1)))
    }

    distributed func example6() {
        let d = Date(timeIntervalSince1970: 1709210096)
        print(
            [
                DateComponents(hour: 9), DateComponents(hour: 12, minute: 34),
                DateComponents(hour: 8, weekday: 2), DateComponents(day: 1),
                DateComponents(month: 2, day: 14), DateComponents(minute: 0),
                DateComponents(weekday: 5),
            ].map { utc().nextDate(after: d, matching: $0, matchingPolicy: .nextTime)! },
            utc().component(.quarter, from: d))
    }

    distributed func example7() {
        var s = IndexSet(integersIn: 1..<4)
        s.insert(9)
        s.remove(2)
        print(
            Array(s), s, s.contains(3), s.last as Any, s.integerGreaterThan(3) as Any,
            Array(s.subtracting([1]).reversed()))
    }

    distributed func example8() throws {
        do { _ = try JSONDecoder().decode([Int].self, from: Data("[null]".utf8)) } catch {
            print(error.localizedDescription)
        }
    }

    distributed func example9() {
        var b: Bag = [1, 2, 3]
        b.subtract([2])
        print(
            b.items.sorted(), b.isSubset(of: [1, 3, 4]), b.isEmpty, b.isDisjoint(with: [7]),
            b.isStrictSuperset(of: [1]))
    }

    distributed func example10() {
        print(
            Dictionary(
                uniqueKeysWithValues: ["a": 1, "b": 2].sorted { $0.key < $1.key }.prefix(1).map {
                    ($0.key, $0.value)
                }), Dictionary(uniqueKeysWithValues: zip("ab", 1...)).count,
            Dictionary(uniqueKeysWithValues: ["a": 1].map { ($1, $0) }))
    }

    distributed func example11() {
        print(
            gcd(UInt8(12), 18), Int128.max / 3,
            UInt128("340282366920938463463374607431768211455") as Any, Int.max.description.count,
            (5 as Int).isMultiple(of: 0), Int("-0") as Any, Int(exactly: 2.5) as Any)
    }

    distributed func example12() {
        var a = [1, 2, 3, 4]
        a.replaceSubrange(1...2, with: [0])
        a.insert(contentsOf: 7...8, at: 0)
        a[1...2] = [5]
        a.removeSubrange(..<1)
        a.swapAt(0, a.count - 1)
        print(a, a.indices.last as Any, a.lastIndex(of: 0) as Any, a[...].count)
    }

    distributed func example13() {
        print(
            [3, 1, 2].lazy.map { $0 * 2 }.sorted(),
            (1...10).lazy.filter { $0 % 2 == 0 }.map { $0 * $0 }.prefix(2).reduce(0, +),
            Array((1...).lazy.map { $0 * 3 }.prefix { $0 < 10 }), (1...5).reversed()[...].count,
            (1...5).map(Double.init), (0..<10).split(separator: 4).map(\.count), (1...3).last as Any
        )
    }

    distributed func example14() {
        print(
            stride(from: 1.0, through: 0, by: -0.25).map { $0 },
            Array(stride(from: 10, to: 0, by: -3).reversed()), (0..<5).contains(1..<3),
            (1...5).clamped(to: 2...9), 5 ~= 5, (0.0...1.0).contains(0.5), ("a"..."f").contains("c")
        )
    }

    distributed func example15() {
        print(
            String("abc".reversed()), "a-b".split(separator: "-").map { $0.uppercased() },
            "abc".firstRange(of: "bc").map {
                "abc".distance(from: "abc".startIndex, to: $0.lowerBound)
            } as Any, "aXbX".ranges(of: "X").count, "abc".replacing("b", with: "--"),
            String(describing: 1.0e-5), String(12.5), "abc" < "abd", "x".utf8.map { Int($0) },
            Character("A").asciiValue as Any, String(Substring("q")), "abc".max() as Any,
            "a".unicodeScalars.first!.value)
    }

    distributed func example16() {
        print(String(cString: [104, 105, 0] as [CChar]))
    }

    distributed func example17() {
        print(
            "abc".index("abc".startIndex, offsetBy: 1).utf16Offset(in: "abc"),
            "abc".dropFirst().utf8.count, "abc".dropFirst().base,
            "Hello".lowercased().hasSuffix("LO".lowercased()), "a b".filter { !$0.isWhitespace },
            Array("añ".utf8), "abc".shuffled().count, "abc".indices.map { "abc"[$0] },
            String(["a", "b"] as [Character]), "ab".contains(""))
    }

    distributed func example18() throws {
        let r: Result<Int, any Error> = Result { 1 }
        print(r, r.map { $0 + 1 }, try r.get(), Result<Int, Never>.success(1) == .success(1))
    }

    distributed func example19() {
        var d = ["a": [1]]
        d["a"]?.append(2)
        d["b", default: []] += [3]
        d.merge(["a": [0]], uniquingKeysWith: +)
        d.removeValue(forKey: "z")
        print(
            d.sorted { $0.key < $1.key }, d.keys.contains("a"), d.values.joined().sorted(),
            d.first { $0.key == "b" } as Any, d.min { $0.value.count < $1.value.count }?.key as Any,
            Set(d.keys) == ["a", "b"], d.compactMapValues(\.last).count)
    }

    distributed func example20() {
        print(
            (2.5).rounded(.toNearestOrEven), (1e21).description, Float(0.1) + 0.2,
            Double(Float(0.1)), Int(3.99), 10.0.truncatingRemainder(dividingBy: -3),
            Double.pi.significand, 0.1 + 0.2 == 0.3, Double("1e400") as Any, max(1.0, .nan))
    }

    distributed func example21() {
        print(
            Data("héllo".utf8).base64EncodedString(),
            Data(base64Encoded: "aG\nk=", options: .ignoreUnknownCharacters) as Any, [Data([1])],
            Data([1, 2, 3]).dropFirst().startIndex, Data([1]) + Data([2]),
            Data(repeating: 1, count: 2).reduce(0, ^),
            String(data: Data([0xff]), encoding: .utf8) as Any)
    }

    distributed func example22() {
        print(
            UUID(uuidString: "e621e1f8-c36c-495a-93fc-0c247a3e6e5f") as Any,
            [UUID(uuidString: "e621e1f8-c36c-495a-93fc-0c247a3e6e5f")!], UUID().uuidString.count,
            [Date(timeIntervalSince1970: 0)],
            Date(timeIntervalSince1970: 0)..<Date(timeIntervalSince1970: 1))
    }

    distributed func example23() {
        print(
            1234.5.formatted(.number.precision(.fractionLength(2))), 0.256.formatted(.percent),
            12.5.formatted(.currency(code: "USD")),
            Date(timeIntervalSince1970: 0).formatted(.iso8601))
    }

    distributed func example24() {
        var h = Hasher()
        h.combine(1)
        print(
            h.finalize() == 1.hashValue, [1, 2].hashValue == [1, 2].hashValue,
            Set([1, 2]).isStrictSubset(of: [1, 2, 3]), Set("hello").count,
            Set([1, 2]).map { $0 }.count)
    }

    distributed func example25() {
        print(
            [1, 2, 3].elementsEqual(1...3), [[1, 2], [3]].joined(separator: [0]).map { $0 },
            ["a", nil].compactMap { $0 }, [1, 2].flatMap { [$0, $0] },
            [1, 2, 3].reversed().firstIndex(of: 3)?.base as Any, [3, 1].sorted(by: <),
            zip([1], ["a"]).map { "\($0)\($1)" }, [1, 2].enumerated().reversed().map(\.offset),
            [1, 2, 3].suffix(2), [1, 2, 3].prefix(1).indices)
    }

    distributed func example26() {
        print(
            utc().date(from: DateComponents(weekday: 2, weekOfYear: 10, yearForWeekOfYear: 2024))
                as Any)
    }

    distributed func example27() {
        print(
            25.formatted(.percent), 0.256.formatted(.percent),
            (-1234.565).formatted(.currency(code: "USD")),
            Decimal(string: "9.995")!.formatted(.currency(code: "EUR")),
            7.formatted(.currency(code: "GBP")), Duration.seconds(-59.5).formatted(),
            Duration.seconds(2.5).formatted(), Duration.seconds(4_000_000).formatted(),
            Float(0.1).formatted(), 1e-7.formatted())
    }

    distributed func example28() {
        var c = utc()
        c.locale = Locale(identifier: "en_US")
        print(
            c.monthSymbols[8], c.shortMonthSymbols[8], c.shortWeekdaySymbols, c.firstWeekday,
            Calendar.current.shortMonthSymbols[8],
            c.date(
                from: c.dateComponents(
                    [.yearForWeekOfYear, .weekOfYear], from: Date(timeIntervalSince1970: 1735516800)
                ))!)
        c.locale = .current
        print(c.firstWeekday)
    }

    distributed func example29() {
        let f = NumberFormatter()
        f.numberStyle = .currency
        f.currencyCode = "USD"
        print(f.string(from: NSNumber(value: 5.5))!)
        f.currencyCode = "EUR"
        print(f.string(from: NSNumber(value: -5))!)
        f.currencySymbol = "¤"
        print(f.string(from: NSNumber(value: 1))!)
    }

    distributed func example30() {
        let run = Measurement(value: 5, unit: UnitLength.kilometers)
        print(
            run.converted(to: .miles), run + Measurement(value: 3, unit: .feet), run * 2,
            run > Measurement(value: 3, unit: UnitLength.miles),
            Measurement<UnitTemperature>(value: 98.6, unit: .fahrenheit).converted(to: .celsius)
                .value, Measurement(value: 90, unit: UnitDuration.minutes).converted(to: .hours))
    }

    distributed func example31() {
        struct R {
            var name: String
            var n: Int?
        }
        var rs = [
            R(name: "b", n: 1), R(name: "a10", n: nil), R(name: "B", n: 1), R(name: "a2", n: 0),
        ]
        print(rs.sorted(using: KeyPathComparator(\R.name)).map(\.name))
        rs.sort(using: [KeyPathComparator(\R.n, order: .reverse), KeyPathComparator(\R.name)])
        print(rs.map(\.name))
    }

    distributed func example32() {
        print(
            "a\r\nb".contains("\n"), "a".contains(""), "ab".contains("b" as Character),
            "ab".dropFirst().contains("b"), "ab".contains("ab".suffix(1)), "ab".filter("a".contains)
        )
    }

}
