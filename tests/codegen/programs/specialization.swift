protocol Shape { var area: Int { get }; func scaled(by factor: Int) -> Self; mutating func grow() }
protocol Named: AnyObject { func name() -> String }
struct Failure: Error {}

struct Square: Shape {
    var side: Int
    var area: Int { side * side }
    func scaled(by factor: Int) -> Square { Square(side: side * factor) }
    mutating func grow() { side += 1 }
}

struct Plot: Shape {
    var label = "a label too long to be stored in place", width = 2, height = 3, depth = 4
    var area: Int { width * height }
    func scaled(by factor: Int) -> Plot { Plot(width: width * factor) }
    mutating func grow() { height += 1 }
}

final class Owner: Named {
    let text: String
    init(_ text: String) { self.text = text }
    deinit { print("deinit", text) }
    func name() -> String { text }
}

struct Frame {
    let content: any Shape
    init(around content: any Shape) { self.content = content }
}

func area(of shape: any Shape) -> Int { shape.area }
func doubled(_ shape: any Shape) -> any Shape { shape.scaled(by: 2) }
func later(_ shape: any Shape) -> () -> Int { { shape.area } }
func compare(_ a: any Shape, _ b: any Shape, _ c: any Shape) -> [Int] { [a.area, b.area, c.area] }
func tagged<Tag>(_ tag: Tag, _ shape: any Shape) -> String { "\(tag) \(type(of: shape)) \(shape is Plot)" }
func through<Value: Shape>(_ value: Value) -> Int { area(of: value) }
func greet(_ named: any Named) { print("hello", named.name(), named === named) }
func count(_ shape: any Shape, down steps: Int) -> Int { steps == 0 ? shape.area : count(shape, down: steps - 1) }
func refuse(_ shape: any Shape) -> Never { fatalError("area \(shape.area)") }

func grown(_ shape: consuming any Shape) -> Int {
    shape.grow()
    return shape.area
}

func checked(_ shape: any Shape) throws -> any Shape {
    guard shape.area < 7 else { throw Failure() }
    return shape
}

func main() {
    let shapes: [any Shape] = [Square(side: 3), Plot()]
    print(area(of: Square(side: 2)), area(of: Plot()), through(Plot()))
    for shape in shapes {
        print(area(of: shape), doubled(shape).area, later(shape)(), grown(shape), shape.area)
        print(compare(shape, Plot(), shape), compare(Plot(), Square(side: 1), shape), tagged(1.5, shape))
        print((try? checked(shape))?.area as Any, count(shape, down: 3), Frame(around: shape).content.area)
        if shape.area < 0 { refuse(shape) }
    }
    print(shapes.map(area))
    greet(Owner("first"))
    let owners: [any Named] = [Owner("second")]
    owners.forEach(greet)
    print("end")
}
