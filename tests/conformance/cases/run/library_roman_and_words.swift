import Distributed

distributed actor Numerals {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    private let symbols: KeyValuePairs = [
        1000: "M", 900: "CM", 500: "D", 400: "CD", 100: "C", 90: "XC", 50: "L", 40: "XL", 10: "X",
        9: "IX", 5: "V", 4: "IV", 1: "I",
    ]

    distributed func roman(_ number: Int) -> String {
        symbols.reduce((text: "", rest: number)) { state, symbol in
            (
                state.text + String(repeating: symbol.value, count: state.rest / symbol.key),
                state.rest % symbol.key
            )
        }.text
    }

    distributed func value(_ text: String) -> Int? {
        var rest = Substring(text.uppercased()), total = 0
        for (value, symbol) in symbols {
            while rest.hasPrefix(symbol) {
                total += value
                rest.removeFirst(symbol.count)
            }
        }
        return rest.isEmpty ? total : nil
    }

    distributed func column(_ index: Int) -> String {
        String(
            sequence(state: index + 1) { (n: inout Int) -> Character? in
                guard n > 0 else { return nil }
                defer { n = (n - 1) / 26 }
                return Character(Unicode.Scalar(UInt8(ascii: "A") + UInt8((n - 1) % 26)))
            }.reversed())
    }

    distributed func primes(below limit: Int) -> [Int] {
        var isPrime = [Bool](repeating: true, count: limit)
        isPrime[0...1] = [false, false]
        for n in 2...Int(Double(limit).squareRoot()) where isPrime[n] {
            stride(from: n * n, to: limit, by: n).forEach { isPrime[$0] = false }
        }
        return isPrime.enumerated().compactMap { $1 ? $0 : nil }.filter {
            String($0).elementsEqual(String($0).reversed())
        }
    }
}
