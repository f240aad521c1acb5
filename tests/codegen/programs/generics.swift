protocol Container {
    associatedtype Item
    static var empty: Self { get }
    var last: Item? { get }
    subscript(index: Int) -> Item { get set }
    mutating func push(_ item: Item)
}

struct Stack<Item>: Container {
    var items: [Item] = []
    static var empty: Stack { Stack() }
    var last: Item? { items.last }
    subscript(index: Int) -> Item {
        get { items[index] }
        set { items[index] = newValue }
    }
    mutating func push(_ item: Item) { items.append(item) }
}

final class Cell<Value> {
    var value: Value { didSet { changes += 1 } }
    var changes = 0
    lazy var label: String = "first \(value)"
    init(_ value: Value) { self.value = value }
    deinit { print("cell of \(Value.self) after \(changes)") }
}

enum Either<Left, Right> { case left(Left), right(Right) }
struct Nothing {}
extension Int { struct Inner {} }
typealias Handler = (Int) throws -> Void
typealias Row = (Int, name: String)

func filled<C: Container>(_ type: C.Type, with items: C.Item...) -> C {
    var container = C.empty
    for item in items { container.push(item) }
    container[0] = container.last!
    return container
}

func outer<T>(_ value: T) -> String {
    func inner<U>(_ other: U) -> String { "\(value) \(other)" }
    let make = { (value, [value]) }
    return inner(1) + ", " + inner(make())
}

func evens(below limit: Int) -> some Sequence<Int> { (0..<limit).filter { $0 % 2 == 0 } }

func side<L, R>(_ value: Either<L, R>) -> String {
    switch value {
    case .left(let left): "left \(left)"
    case .right(let right): "right \(right)"
    }
}

func main() {
    print(filled(Stack<String>.self, with: "a", "b").items)
    print(filled(Stack<(Int8, Double)>.self, with: (1, 2), (3, 4)).items)
    print(filled(Stack<Void>.self, with: (), ()).items.count)
    print(outer("x"), outer(Nothing()))
    do {
        let cell = Cell([1])
        print(cell.label)
        cell.value.append(2)
        print(cell.label, cell.value)
    }
    var total = 0
    for even in evens(below: 7) { total += even }
    print(total)
    print(side(Either<Bool, String>.left(true)), side(Either<Bool, String>.right("r")))
    print(side(Either<Nothing, Int8?>.left(Nothing())), side(Either<Nothing, Int8?>.right(nil)))
    var groups: [String: [Int]] = [:]
    for number in 1...4 { groups[number % 2 == 0 ? "even" : "odd", default: []].append(number) }
    groups["odd"]?.removeLast()
    print(groups["even"]!, groups["odd"]!)
    print(Stack<Int?>.self, Handler.self, Row.self, String(reflecting: Int.Inner.self))
}
