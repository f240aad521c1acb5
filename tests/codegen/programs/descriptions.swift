// The library settled its conformance long before this member came.
extension UInt16 { var description: String { "shadow" } }

func kind(_ number: Double) -> String { "double" }
@available(*, unavailable) func kind(_ number: Int) -> String { "int" }

func main() {
    print(UInt16(2), "\(UInt16(2))", UInt16(2).description, kind(1))
    // A scalar that would join a quote or an escape is escaped.
    print(["\u{301}a", "a\u{301}", "\n\u{301}\u{302}x", "a\u{600}", "\u{600}a", "\u{1F3FD}"])
    let things: [Any] = [1, [2.5], (1, "a"), Int?.none as Any]
    for thing in things { print(type(of: thing)) }
    for number in [8, 0.3, -5, 0, .infinity, 5e-324] {
        print(number.exponent, number.significand, number.binade)
    }
    print(String(decoding: [104, 105] as [UInt8], as: UTF8.self), [1, 2][...], Int128([1e30][0]))
    print((1...6).contains(Int.random(in: 1...6)))
}
