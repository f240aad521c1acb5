func counter(from start: Int) -> (next: () -> Int, reset: () -> Void) {
    var value = start
    return ({ value += 1; return value }, { value = start })
}

func twice(_ body: () throws -> Void) rethrows {
    try body()
    try body()
}

func compose<A, B, C>(_ f: @escaping (A) -> B, _ g: @escaping (B) -> C) -> (A) -> C {
    { g(f($0)) }
}

func appendAll(_ words: [String], to text: inout String) {
    words.forEach { text += $0 }
}

struct Stop: Error {}

struct Tally {
    var total = 0
    mutating func add(_ numbers: [Int]) { numbers.forEach { total += $0 } }
}

func main() {
    let (next, reset) = counter(from: 10)
    print(next(), next())
    reset()
    print(next())

    var log = "log:"
    let snapshot = { [log] in log }
    let live = { log }
    twice { log += " again" }
    print(snapshot(), "|", live())

    var calls = 0
    func isEven(_ n: Int) -> Bool {
        calls += 1
        return n == 0 ? true : isOdd(n - 1)
    }
    func isOdd(_ n: Int) -> Bool { n == 0 ? false : isEven(n - 1) }
    print(isEven(7), calls)
    let escaped: (Int) -> Bool = isOdd
    print(escaped(3), calls)

    var makers: [() -> String] = []
    for word in ["x", "y"] {
        var grown = word
        makers.append { grown += word; return grown }
    }
    print(makers[0](), makers[0](), makers[1]())

    print(compose({ (n: Int) in [n, n] }, { "\($0)" })(4))
    appendAll([" a", " b"], to: &log)
    print(log)
    var tally = Tally()
    tally.add([1, 2, 3])
    print(tally.total)
    do {
        try twice { print("once"); throw Stop() }
    } catch {
        print("stopped")
    }
}
