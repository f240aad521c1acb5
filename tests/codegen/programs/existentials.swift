protocol Shape {
    var area: Int { get }
    var name: String { get set }
    static var sides: Int { get }
    mutating func grow()
    func twin() -> Self
    func labelled<T>(_ label: T) -> String
}

extension Shape {
    func twin() -> Self { self }
    func labelled<T>(_ label: T) -> String { "\(label): \(name)" }
}

protocol Counter: AnyObject { func next() -> Int }

struct Square: Shape {
    var name = "square"
    var side: Int
    static var sides: Int { 4 }
    var area: Int { side * side }
    mutating func grow() { side += 1 }
}

struct Wide: Shape, CustomStringConvertible {
    var name = "wide"
    var lengths = (1, 2, 3, 4)
    static var sides: Int { 5 }
    var area: Int { lengths.0 + lengths.3 }
    var description: String { "wide of \(area)" }
    mutating func grow() { lengths.3 *= 10 }
}

final class Ticker: Counter {
    var count = 0
    func next() -> Int { count += 1; return count }
}

enum Fault: Error { case code(Int), text(String) }
struct Other: Error {}

func sides<S: Shape>(of shape: S) -> Int { S.sides }

func classify(_ value: Any) -> String {
    switch value {
    case let number as Int: "int \(number)"
    case let shape as any Shape: "shape \(shape.name)"
    case let counter as any Counter: "counter \(counter.next())"
    case let (number, text) as (Int, String): "pair \(number) \(text)"
    case let fault as Fault: "fault \(fault)"
    case is String: "string"
    default: "unknown"
    }
}

func raise(_ error: any Error) -> String {
    do { throw error } catch Fault.code(let code) where code > 0 {
        return "code \(code)"
    } catch let fault as Fault {
        return "\(fault)"
    } catch {
        return "other"
    }
}

func main() {
    var shapes: [any Shape] = [Square(side: 2), Wide()]
    let before = shapes
    for index in 0..<shapes.count {
        shapes[index].grow()
        shapes[index].name += "+"
    }
    for shape in before + shapes {
        print(shape.area, shape.twin().name, sides(of: shape), shape.labelled(1), shape.labelled("x"))
    }
    let both: any Shape & CustomStringConvertible = Wide()
    let narrowed: any Shape = both
    print(both.description, narrowed.area, type(of: narrowed).sides)

    let ticker: any Counter = Ticker()
    let maybe: Int? = 3
    let values: [Any] = [1, "s", shapes[1], ticker, ticker, (2, "two"), Fault.code(1), 2.5, maybe as Any]
    for value in values { print(classify(value)) }
    print(raise(Fault.code(4)), raise(Fault.code(0)), raise(Fault.text("t")), raise(Other()))
    let kinds: [any Shape.Type] = [Square.self, Wide.self]
    for kind in kinds { print(kind, kind.sides) }
    print(([1, 2] as [Any] as? [Int]) ?? [], ([1, "2"] as [Any] as? [Int]) == nil)
}
