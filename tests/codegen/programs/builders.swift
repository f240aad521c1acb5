@resultBuilder enum ListBuilder<T> {
    static func buildExpression(_ item: T) -> [T] { [item] }
    static func buildExpression(_ items: [T]) -> [T] { items }
    static func buildBlock(_ parts: [T]...) -> [T] { parts.flatMap { $0 } }
    static func buildOptional(_ part: [T]?) -> [T] { part ?? [] }
    static func buildEither(first: [T]) -> [T] { first }
    static func buildEither(second: [T]) -> [T] { second }
    static func buildArray(_ parts: [[T]]) -> [T] { parts.flatMap { $0 } }
}
enum Either<A, B> { case left(A), right(B) }
@resultBuilder struct Shape {
    static func buildPartialBlock<A>(first: A) -> A { first }
    static func buildPartialBlock<A, B>(accumulated: A, next: B) -> (A, B) { (accumulated, next) }
    static func buildEither<A, B>(first: A) -> Either<A, B> { .left(first) }
    static func buildEither<A, B>(second: B) -> Either<A, B> { .right(second) }
    static func buildFinalResult<A>(_ whole: A) -> String { "\(A.self)" }
}

func list<T>(of _: T.Type, @ListBuilder<T> _ make: () -> [T]) -> [T] { make() }
protocol Menu { @ListBuilder<String> var items: [String] { get } }
struct Lunch: Menu { var items: [String] { "soup"; "bread" } }
struct Section { let title: String; @ListBuilder<Int> var rows: () -> [Int] }

@ListBuilder<String> func lines(_ n: Int?) -> [String] {
    "start"
    if let n { "n is \(n)"; if n > 5 { "big" } else if n > 1 { "medium" } else { "small" } }
    let total = n ?? 0
    for i in 0..<total where i % 2 == 0 { "\(i)" }
    switch total {
    case 0: ["zero", "none"]
    case let k: "some \(k)"
    }
}
@Shape func shape(_ n: Int) -> String {
    1
    switch n { case 0: "a"; case 1: 2.5; default: true }
}

func main() {
    print(lines(nil), lines(3), Lunch().items, shape(1))
    print(list(of: Double.self) { 1; 2.5 }, list(of: Int.self) { return [7] }, Section(title: "t") { 1; 2 }.rows())
}
