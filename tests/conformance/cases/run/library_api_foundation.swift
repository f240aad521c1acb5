import Distributed
import Foundation

func js<T: Encodable>(_ v: T) throws -> String {
    let e = JSONEncoder()
    e.outputFormatting = .sortedKeys
    return String(decoding: try e.encode(v), as: UTF8.self)
}
func at(_ seconds: Double) -> Date { Date(timeIntervalSince1970: seconds) }
func calendar(_ zone: String, _ kind: Calendar.Identifier = .gregorian) -> Calendar {
    var c = Calendar(identifier: kind)
    c.timeZone = TimeZone(identifier: zone)!
    return c
}
func formatter(_ pattern: String) -> DateFormatter {
    let f = DateFormatter()
    f.locale = Locale(identifier: "en_US_POSIX")
    f.timeZone = TimeZone(secondsFromGMT: 0)
    f.dateFormat = pattern
    return f
}
func round(_ text: String, _ scale: Int, _ mode: NSDecimalNumber.RoundingMode) -> Decimal {
    var value = Decimal(string: text)!, result = Decimal()
    NSDecimalRound(&result, &value, scale, mode)
    return result
}
struct Mixer: RandomNumberGenerator {
    var state: UInt64
    mutating func next() -> UInt64 {
        state = state &* 6364136223846793005 &+ 1442695040888963407
        return state ^ (state >> 29)
    }
}

distributed actor Examples {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    distributed func example1() {
        print(
            Decimal(1) / 3, Decimal(2) / 3, Decimal(100) / 7, Decimal(10) / 4, Decimal(0.1),
            Decimal(19.99), Decimal(1.005), Decimal(string: "1.50")!,
            Decimal(string: "12abc") as Any, Decimal(string: "abc") as Any, Decimal(1) / 0,
            Decimal(string: "1e5")!, Decimal(1) / 3 * 3, (Decimal(2) / 3) * (Decimal(2) / 3),
            Decimal(1000000) / 3 + Decimal(1) / 7)
    }

    distributed func example2() {
        var g = Mixer(state: 1)
        for _ in 0..<25 {
            let a = Decimal(Int.random(in: -99999...99999, using: &g)) / 100,
                b = Decimal(Int.random(in: 1...9999, using: &g)) / 1000
            let q = a / b
            print(q, q * b, q + a / 7, q - 1000, q / (b / 3), a / q, q * q, a < q)
        }
    }

    distributed func example3() {
        print(
            ["2.345", "-2.345", "2.355", "2.3451", "0.004", "-0.004", "199.999"].map { t in
                [NSDecimalNumber.RoundingMode.plain, .down, .up, .bankers].map { round(t, 2, $0) }
            }, round("1250", -2, .bankers))
    }

    distributed func example4() {
        print(pow(Decimal(string: "1.05")!, 30))
    }

    distributed func example5() {
        print(NSDecimalNumber(decimal: Decimal(string: "19.99")!).doubleValue)
    }

    distributed func example6() {
        print(NSDecimalNumber(decimal: -7.9).intValue)
    }

    distributed func example7() throws {
        let prices: [Decimal] = [1.5, 20, -0.25]
        print(
            prices.reduce(0, +), prices.sorted(), prices.map(abs), try js(prices),
            try JSONDecoder().decode([Decimal].self, from: Data("[1.10,-2e3,0]".utf8)),
            Decimal.zero, Decimal(UInt8(3)), Decimal(sign: .minus, exponent: -2, significand: 1234),
            Decimal(1200).exponent, Decimal(string: "-") as Any, Decimal(string: "") as Any,
            Decimal(string: ".5") as Any, Decimal.nan == Decimal.nan, Decimal.nan < 1)
    }

    distributed func example8() throws {
        let u = URL(string: "https://me:pw@ex.com:80/a%20b/c.tar.gz/?q=1%202&r#f%20g")!
        print(
            u.path, u.host as Any, u.query as Any, u.fragment as Any, u.pathComponents,
            u.lastPathComponent, u.pathExtension, u.deletingLastPathComponent(),
            u.deletingPathExtension(), u.appendingPathComponent("x y"),
            u.appendingPathExtension("z"), [u], u.path(), u.user as Any, try js(u))
    }

    distributed func example9() {
        print(
            [
                "", "a b", "http://a b/", "http://x/a b?c d#e f", "é", "http://x:y",
                "http://[::1]:3/a", "mailto:a@b.c", "1a:b", "http://x/%zz", "http://x/a%20b c",
                "//h", "http:///p", "http://x/[a]?[b]", "http://x#a#b", "HTTP://Ex.com/a;b:c",
                "not a url", "://x",
            ].map { URL(string: $0).map { "\($0) \($0.host as Any) \($0.path)" } })
    }

    distributed func example10() {
        let u = URL(string: "https://x.org")!, f = URL(fileURLWithPath: "/no where/a.txt")
        print(
            u.pathComponents,
            u.appendingPathComponent("a").appendingPathComponent("/b", isDirectory: true),
            u.appending(path: "c/d").appending(queryItems: [
                URLQueryItem(name: "q", value: "a b&c=d+e")
            ]), f, f.path, f.host as Any, f.deletingPathExtension().lastPathComponent, f.isFileURL,
            URL(string: "a/b")!.pathComponents)
    }

    distributed func example11() {
        var c = URLComponents(string: "https://x.org/p%20q?a=1&b&c=%20=&&d=")!
        print(c.queryItems as Any, c.path, c.query as Any)
        c.queryItems?.append(URLQueryItem(name: "é=", value: "/?"))
        c.port = 8
        c.fragment = "f g"
        print(c.string as Any, c)
        c.path = "p"
        print(c.url as Any, URLComponents().string as Any)
    }

    distributed func example12() throws {
        print(
            Date.distantPast, Date.distantFuture, at(-1.5), at(-2e10),
            DateInterval(start: at(0), duration: 5),
            try js(DateInterval(start: at(0), duration: 5)), at(1709210096.7).ISO8601Format(),
            at(1).compare(at(2)))
    }

    distributed func example13() {
        for t in [0.0, 1704067199, 1709210096, 1735516800, 1609459200, -1e9] {
            for c in [calendar("UTC"), calendar("Asia/Kolkata", .iso8601)] {
                print(
                    [
                        Calendar.Component.year, .month, .day, .hour, .minute, .second, .weekday,
                        .weekdayOrdinal, .weekOfYear, .yearForWeekOfYear,
                    ].map { c.component($0, from: at(t)) }, c.startOfDay(for: at(t)),
                    c.dateInterval(of: .weekOfYear, for: at(t))!,
                    c.dateInterval(of: .month, for: at(t))!.end,
                    c.range(of: .day, in: .month, for: at(t))!, c.isDateInWeekend(at(t)))
            }
        }
    }

    distributed func example14() {
        let c = calendar("America/New_York"),
            d = c.date(from: DateComponents(year: 2024, month: 1, day: 31, hour: 2, minute: 30))!
        print(
            d, c.date(byAdding: .month, value: 1, to: d)!,
            c.date(byAdding: .day, value: 39, to: d)!, c.date(byAdding: .day, value: 40, to: d)!,
            c.date(byAdding: DateComponents(year: 1, month: 1, day: -1), to: d)!,
            c.date(from: DateComponents(year: 2024, month: 11, day: 3, hour: 1, minute: 30))!,
            c.date(from: DateComponents(year: 2023, month: 14, day: 0))!,
            c.date(bySettingHour: 9, minute: 0, second: 0, of: d)!,
            c.timeZone.secondsFromGMT(for: d),
            DateComponents(calendar: c, year: 2023, month: 2, day: 29).isValidDate,
            TimeZone(identifier: "No/Where") == nil, TimeZone(secondsFromGMT: -5400)!.identifier)
    }

    distributed func example15() {
        var g = Mixer(state: 2)
        let c = calendar("UTC")
        for _ in 0..<30 {
            let a = at(Double(Int.random(in: 1_600_000_000...1_700_000_000, using: &g))),
                b = at(Double(Int.random(in: 1_600_000_000...1_700_000_000, using: &g)))
            let p = c.dateComponents([.year, .month, .day, .hour], from: a, to: b)
            print(p.year!, p.month!, p.day!, p.hour!, c.dateComponents([.day], from: a, to: b).day!)
        }
    }

    distributed func example16() {
        let c = calendar("UTC")
        for (a, b) in [
            (1706659200.0, 1709164800.0), (1706659200, 1711843200), (1709164800, 1740700800),
            (1709164800, 1743206400), (1711843200, 1709164800),
        ] {
            let p = c.dateComponents([.year, .month, .day], from: at(a), to: at(b))
            print(p.year!, p.month!, p.day!)
        }
        print(c.date(byAdding: DateComponents(year: 1, month: 1), to: at(1709164800))!)
    }

    distributed func example17() {
        print(
            [
                "yyyy-MM-dd HH:mm:ss.SSS Z", "EEE, d MMM yy h:mm a",
                "EEEE 'the' d 'o''clock' MMMM XXXXX xxx D",
            ].map { formatter($0).string(from: at(1709210096.7896)) },
            formatter("ss.SSS").string(from: at(0.9996)))
    }

    distributed func example18() {
        print(
            [
                "2024-02-29", "2023-02-29", "2024-13-01", "nope", "", "2024-1-5", "2024-01",
                "2024-01-05 x", "2024-01-32",
            ].map { formatter("yyyy-MM-dd").date(from: $0) },
            formatter("yyyyMMdd h:mm a Z").date(from: "20240105 12:30 am -0130") as Any,
            formatter("HH:mm").date(from: "09:15") as Any,
            formatter("d MMM yyyy").date(from: "5 mar 2021") as Any)
    }

    distributed func example19() {
        let f = ISO8601DateFormatter()
        print(
            [
                "2024-02-29T01:02:03Z", "2024-02-29T01:02:03+05:30", "2024-02-29", "junk",
                "2023-02-30T00:00:00Z", "2023-13-01T00:00:00Z",
            ].map { f.date(from: $0) }, f.string(from: at(0.9)))
        f.formatOptions = [.withInternetDateTime, .withFractionalSeconds]
        print(
            f.string(from: at(1.25)), f.date(from: "2024-02-29T01:02:03.5Z")!.timeIntervalSince1970)
        f.formatOptions = [.withFullDate]
        print(f.string(from: at(0)))
    }

    distributed func example20() {
        let b = URL(string: "https://h.org/a/b/c?q#f")!
        print(
            ["d", "../d?x", "/d/./e", "//o/p", "?y", "#g", "..", "../../../d", "x:y"].map {
                URL(string: $0, relativeTo: b)!.absoluteString
            }, URL(string: "v1", relativeTo: URL(string: "https://h.org"))!.absoluteURL)
    }

    distributed func example21() {
        for style in [NumberFormatter.Style.none, .decimal, .currency, .percent] {
            let f = NumberFormatter()
            f.locale = Locale(identifier: "en_US")
            f.numberStyle = style
            func show() {
                print(
                    [0, 0.5, 2.675, -1234567.8915, -0.001, 1e15].map {
                        f.string(from: NSNumber(value: $0))!
                    }, f.string(from: NSNumber(value: 12345))!)
            }
            show()
            f.maximumFractionDigits = 1
            show()
            f.minimumFractionDigits = 4
            f.groupingSeparator = " "
            show()
        }
    }

    distributed func example22() {
        print(
            1234567.formatted(), (-1234.5678912).formatted(), 0.0.formatted(),
            Decimal(string: "1234.5")!.formatted(),
            Double(truncating: NSDecimalNumber(decimal: 2.5)))
    }

    distributed func example23() throws {
        let s = "é😀 a=1, bb=22, c="
        let r = try NSRegularExpression(pattern: "([A-Z]+)=(\\d+)?", options: .caseInsensitive)
        let all = NSRange(s.startIndex..., in: s)
        print(
            r.matches(in: s, range: all).map { m in
                (0..<m.numberOfRanges).map { Range(m.range(at: $0), in: s).map { s[$0] } ?? "-" }
            }, r.firstMatch(in: s, options: [], range: all)!.range,
            r.stringByReplacingMatches(in: s, range: all, withTemplate: "$2:$1"),
            r.numberOfMatches(in: s, range: NSRange(location: 8, length: 4)))
    }

    distributed func example24() {
        let s = Scanner(string: " -12 apples, 3.5e1kg; Rest of it")
        print(
            s.scanDouble() as Any, s.scanInt() as Any, s.scanUpToString(",") as Any,
            s.scanString(",") as Any, s.scanDouble() as Any,
            s.scanCharacters(from: .letters) as Any, s.scanCharacter() as Any,
            s.scanString("rest") as Any, s.scanUpToCharacters(from: .newlines) as Any, s.isAtEnd)
    }

    distributed func example25() {
        var g = Mixer(state: 3)
        for _ in 0..<30 {
            let
                a = (0..<Int.random(in: 0...6, using: &g)).map { _ in
                    Int.random(in: 0...2, using: &g)
                },
                b = (0..<Int.random(in: 0...6, using: &g)).map { _ in
                    Int.random(in: 0...2, using: &g)
                }
            let d = b.difference(from: a)
            print(
                d.map { c -> String in
                    switch c {
                    case .insert(let o, let e, _): "+\(o):\(e)"
                    case .remove(let o, let e, _): "-\(o):\(e)"
                    }
                }, a.applying(d) == b, [Int]().applying(d) as Any)
        }
    }

    distributed func example26() {
        print(
            withUnsafeBytes(of: UInt32(1).bigEndian) { Array($0) },
            withUnsafeBytes(of: 1.5) { Data($0) }.withUnsafeBytes {
                $0.loadUnaligned(as: Double.self)
            },
            [UInt16(1), 2].withUnsafeBytes { $0.loadUnaligned(fromByteOffset: 1, as: UInt16.self) })
    }

    distributed func example27() {
        print(Data([1]).withUnsafeBytes { $0.load(as: UInt16.self) })
    }

}
