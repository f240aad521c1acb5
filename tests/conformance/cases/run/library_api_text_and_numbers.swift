import Distributed
import Foundation

distributed actor Examples {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    distributed func example1() {
        print(
            "hello wORLD it's a-b c_d 3rd x.y éa ǆa ßa 1a a1b \"q\" a:b".capitalized,
            "Éa".folding(options: .diacriticInsensitive, locale: nil), "a".compare("B"),
            "a".caseInsensitiveCompare("B"))
    }

    distributed func example2() {
        print(
            String(format: "%5@|%-5@|%2$@", "a", "b"),
            String(format: "%c|%#x|%#06X|%2$d", 65, 255, 10))
    }

    distributed func example3() {
        print(
            ["a2", "a10", "a1", "B3"].sorted {
                $0.compare($1, options: [.numeric, .caseInsensitive]) == .orderedAscending
            }, "é".compare("e\u{301}"), "é".compare("f"))
    }

    distributed func example4() {
        print(
            "Hello World".range(of: "WORLD", options: .caseInsensitive) != nil,
            "a.b.c".range(of: ".", options: .backwards).map { "a.b.c"[..<$0.lowerBound] } as Any,
            "abc".range(of: "b", options: .anchored) == nil,
            "Café".localizedStandardContains("cafe"), "x".localizedCaseInsensitiveContains(""))
    }

    distributed func example5() {
        print(
            "a  b\t c".replacingOccurrences(of: "\\s+", with: " ", options: .regularExpression),
            "2024-01-02".replacingOccurrences(
                of: #"(\d+)-(\d+)-(\d+)"#, with: #"$3/$2/$1 \$"#, options: .regularExpression),
            "aAbA".replacingOccurrences(of: "a", with: "-", options: .caseInsensitive),
            "héé".replacingOccurrences(of: "x*", with: "-", options: .regularExpression))
    }

    distributed func example6() {
        let s = "né: 42, 7"
        print(
            s.range(of: "[0-9]+", options: .regularExpression).map { s[$0] } as Any,
            "A@b.CO".range(
                of: #"^[a-z]+@[a-z]+\.[a-z]{2,}$"#, options: [.regularExpression, .caseInsensitive])
                != nil,
            s.dropFirst(5).range(of: "\\d", options: .regularExpression).map { s[$0] } as Any)
    }

    distributed func example7() {
        print(
            "é😀".padding(toLength: 6, withPad: "ab", startingAt: 1),
            "héllo".padding(toLength: 2, withPad: " ", startingAt: 0),
            "flower".commonPrefix(with: "flow"), "é".data(using: .ascii) as Any,
            "é".data(using: .isoLatin1) as Any, "é".lengthOfBytes(using: .utf8),
            "ﬁé".decomposedStringWithCompatibilityMapping.unicodeScalars.count)
    }

    distributed func example8() {
        print(
            "é٣_€ Ǆ\u{7}".unicodeScalars.map { s in
                [
                    CharacterSet.letters, .decimalDigits, .alphanumerics, .symbols,
                    .uppercaseLetters, .lowercaseLetters, .controlCharacters,
                    .punctuationCharacters,
                ].map { $0.contains(s) ? "1" : "0" }.joined()
            })
    }

    distributed func example9() {
        print(
            [
                CharacterSet.urlUserAllowed, .urlPasswordAllowed, .urlHostAllowed, .urlPathAllowed,
                .urlQueryAllowed, .urlFragmentAllowed,
            ].map {
                " !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~é".addingPercentEncoding(
                    withAllowedCharacters: $0)!
            }, "a%20%C3%A9+".removingPercentEncoding as Any, "%z".removingPercentEncoding as Any,
            "%FF".removingPercentEncoding as Any)
    }

    distributed func example10() {
        var set = CharacterSet.alphanumerics
        set.insert(charactersIn: "-_")
        set.remove(charactersIn: "x")
        print(
            "a-b_x!".unicodeScalars.filter(set.contains).map(String.init).joined(),
            "ab1".rangeOfCharacter(from: .decimalDigits) != nil,
            String("a1b".unicodeScalars.filter { CharacterSet.letters.contains($0) }))
    }

    distributed func example11() {
        print(
            "$+😀1".map {
                (
                    $0.isCurrencySymbol, $0.isMathSymbol,
                    $0.unicodeScalars.first!.properties.isEmojiPresentation
                )
            }, String(decoding: Array("a😀é".utf16) + [0xD800], as: UTF16.self),
            String(validating: [UInt8(0xFF)], as: UTF8.self) as Any)
    }

    distributed func example12() {
        var s = "  #abc"
        s.trimPrefix(while: \.isWhitespace)
        s.trimPrefix("#")
        print(
            s, "foobar".trimmingPrefix("foo"), "foo".trimmingPrefix("x"),
            [1, 0, 0, 2, 0, 3].split(separator: [0, 0]), "a, b".split(separator: ", "),
            "a,b".split(separator: ","))
    }

    distributed func example13() {
        func f<S: StringProtocol>(_ s: S) -> Int {
            s.utf8.count + s.unicodeScalars.count + (Double(s).map { Int($0) } ?? 0)
        }
        print(
            f("12"), f("é1".dropFirst()), String("héllo".unicodeScalars.dropFirst()),
            String("abc".utf8.prefix(2)) as Any, "a😀b"[String.Index(utf16Offset: 3, in: "a😀b")])
    }

    distributed func example14() {
        var s = "abc"
        s.unicodeScalars.removeFirst()
        s.unicodeScalars.append("d")
        s.unicodeScalars.removeAll { $0 == "c" }
        print(s, "hello".replacingCharacters(in: "hello".range(of: "ell")!, with: "ipp"))
    }

    distributed func example15() {
        print(
            Float16(1) / 3, Float16(65504) + 16, Float16(65504) + 15, Float16(0.1) * 3,
            Float16(1e-7), Float16.leastNonzeroMagnitude / 2, -Float16.zero, Float16.nan,
            Float16(2).squareRoot(), Int(Float16(1000.7)), Float16(2049), Float16(2051),
            Float16(1).nextUp, Float16("0.3") as Any, Double(Float16.pi), Float16(1.5).rounded(),
            Float16(3) < 4, Float16(70000.0 as Double))
    }

    distributed func example16() {
        print(
            Double.significandBitCount, Float.exponentBitCount, 3.5.exponentBitPattern,
            3.5.significandBitPattern, Double(sign: .minus, exponent: 3, significand: 1.5),
            Double(sign: .plus, exponent: -1074, significand: 1), 0.0.nextDown,
            (-Double.infinity).nextUp, Float(1).nextDown, Double.maximumMagnitude(-3, 2),
            modf(-2.5), lround(2.5), 1.0.ulp, (-Double.leastNonzeroMagnitude).nextUp)
    }

    distributed func example17() {
        print(
            UInt64(10).dividingFullWidth((high: 3, low: 7)),
            Int8(7).dividingFullWidth((high: -1, low: 3)), Duration.seconds(3) * 0.5,
            Duration.seconds(1) / 0.3, Duration.seconds(1) * 1.1, Duration.seconds(3) * 2,
            Duration.seconds(3) / 2)
    }

    distributed func example18() {
        print(
            Array(sequence(first: 1) { $0 < 50 ? $0 * 2 : nil }.drop { $0 < 8 }),
            Array([1, 2, 3, 1].lazy.drop { $0 < 3 }), [[], [1, 2], [], [3]].joined().first as Any,
            [[1], [2, 3]].joined().count, Array([[1], [2, 3]].joined().dropFirst()),
            stride(from: 0, to: 7, by: 1).split { $0 % 3 == 0 },
            Array(CollectionOfOne(1)) + EmptyCollection<Int>(), AnyCollection("abc").map { $0 })
    }

    distributed func example19() {
        var d = ["a": 1]
        if let i = d.index(forKey: "a") { d.values[i] += 1 }
        var a = [3, 2, 1, 0]
        a[1...].sort()
        a[..<2].reverse()
        print(d, a)
    }

    distributed func example20() {
        print(
            AnyHashable(1), [AnyHashable("a")], AnyHashable(1) == AnyHashable(1.0),
            AnyHashable(1) == AnyHashable(Int8(1)), AnyHashable(true) == AnyHashable(1),
            AnyHashable(AnyHashable(1)).base,
            Set([AnyHashable(1), AnyHashable("1"), AnyHashable(UInt(1))]).count,
            AnyHashable(Optional(1)) == AnyHashable(1))
    }

    distributed func example21() {
        let lock = NSLock()
        print(lock.withLock { lock.try() }, lock.try())
    }

}
