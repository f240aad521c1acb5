import Distributed
import Foundation

enum One { case only((Int, Int)) }
func at(_ s: Double) -> Date { Date(timeIntervalSince1970: s) }
func fm(_ p: String) -> DateFormatter {
    let f = DateFormatter()
    f.dateFormat = p
    return f
}

distributed actor Examples {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    distributed func example1() {
        dump(One.only((1, 2)))
    }

    distributed func example2() {
        dump(UUID(uuidString: "e621e1f8-c36c-495a-93fc-0c247a3e6e5f")!)
    }

    distributed func example3() {
        dump(DateInterval(start: at(0), duration: 1))
    }

    distributed func example4() {
        dump(URLQueryItem(name: "a", value: nil))
    }

    distributed func example5() {
        dump(Result<Int, Never>.success(1))
        dump(())
        dump(1...)
    }

    distributed func example6() {
        dump(UnicodeScalar(UInt8(97)))
    }

    distributed func example7() {
        print(
            ["25:00", "9:5", "09:60", "9", "09:05:07"].map { fm("HH:mm").date(from: $0) },
            fm("h:mm a").date(from: "13:00 PM") as Any,
            fm("MMM d yyyy").date(from: "March 5 2020") as Any)
    }

    distributed func example8() {
        print(
            [
                "2024-01-05T10:00:00", "2024-01-05T10:00:00+0100", "2024-01-05T25:00:00Z",
                "2024-01-32T00:00:00Z",
            ].map { ISO8601DateFormatter().date(from: $0) })
    }

    distributed func example9() {
        print(ISO8601DateFormatter().date(from: "2024-01-05T10:00:00.123Z") as Any)
    }

    distributed func example10() {
        let d = JSONDecoder()
        d.dateDecodingStrategy = .iso8601
        print(
            [
                "2024-01-05T10:00:00.123Z", "2024-01-05 10:00:00Z", "2023-02-30T00:00:00Z",
                "2024-01-05",
            ].map { try? d.decode(Date.self, from: Data("\"\($0)\"".utf8)) })
    }

    distributed func example11() {
        print(
            "straße".caseInsensitiveCompare("STRASSE"), "a01".compare("a1", options: .numeric),
            "İ".range(of: "i", options: .caseInsensitive) != nil,
            "a\r\nb".range(of: "\n", options: []) != nil, "abc".compare("ABC"),
            "Ø".folding(options: .diacriticInsensitive, locale: nil),
            "й한".folding(options: .diacriticInsensitive, locale: nil))
    }

    distributed func example12() {
        print(
            "a\n".range(of: "^a$", options: .regularExpression) != nil,
            "e\u{301}".range(of: "^.$", options: .regularExpression) != nil,
            "a-b".replacingOccurrences(of: "[\\w-]", with: "x", options: .regularExpression),
            "a[b".replacingOccurrences(of: "[\\[\\]]", with: "", options: .regularExpression),
            "a.b-c".replacingOccurrences(of: "[._-]", with: " ", options: .regularExpression),
            "a|b".replacingOccurrences(of: "[||]", with: "", options: .regularExpression),
            "abc".range(of: "x*", options: .regularExpression) != nil)
    }

    distributed func example13() {
        print(
            URL(string: "http://x/a/b")!.appendingPathComponent(""),
            URL(string: "http://x/a.")!.pathExtension,
            URL(string: "http://x/.bashrc")!.pathExtension,
            URL(string: "http://x//a//b")!.pathComponents,
            URL(string: "http://x/")!.lastPathComponent, URL(fileURLWithPath: "/nowhere/a;b//c/"),
            URL(string: "http://x/a%2Fb")!.path, URL(string: "http://x/a%2Fb")!.pathComponents)
    }

    distributed func example14() {
        print(
            URL(string: "http://x/")!.deletingLastPathComponent(),
            URL(string: "http://x/a")!.deletingLastPathComponent(),
            URL(string: "http://x/a/../../b")!.standardized)
    }

    distributed func example15() {
        var c = URLComponents()
        c.scheme = "https"
        c.host = "x.org"
        c.path = "/a:b;c"
        c.queryItems = [URLQueryItem(name: "k", value: "1=2")]
        c.user = "a@b"
        print(c.url as Any, c.percentEncodedQuery as Any)
        c.queryItems = []
        print(c.string as Any)
    }

    distributed func example16() {
        print(
            Decimal(string: "1,5") as Any, Decimal(string: " 1") as Any,
            Decimal(string: "1e200") as Any,
            Decimal(string: "0.1234567890123456789012345678901234567899999") as Any,
            Decimal(string: "1e") as Any, Decimal(string: ".") as Any, Decimal(-0.0), Decimal(1e30),
            Decimal(1e-120), Decimal(string: "1e100")! * Decimal(string: "1e100")!)
    }

    distributed func example17() {
        print(
            Decimal.nan < 1, 1 < Decimal.nan, Decimal.nan > 1, Decimal.nan <= 1, 1 >= Decimal.nan,
            Array(stride(from: Decimal(0), to: 1, by: 0.5)))
    }

    distributed func example18() {
        print(
            Decimal(1) / 3 < Decimal(1) / 3 + Decimal(string: "1e-38")!,
            Decimal(string: "1e50")! < Decimal(string: "1e50")! + 1)
    }

    distributed func example19() {
        let s = "a\r\nb"
        print(
            s.range(of: "\n") != nil, s.contains("\n"), s.components(separatedBy: "\n"),
            "é\r\nb".components(separatedBy: "\n"),
            "é\r\nb".replacingOccurrences(of: "\n", with: "-").debugDescription,
            "é\r\nb".range(of: "\r") != nil, s.range(of: "\r\n").map { s[$0.upperBound...] } as Any)
    }

}
