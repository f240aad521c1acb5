struct Point { var x = 0, y = 0 }

struct Shape {
    var origin = Point()
    var tags: [String]? = []
    var center: Point {
        get { print("get"); return Point(x: origin.x + 5, y: origin.y + 5) }
        set { print("set"); origin = Point(x: newValue.x - 5, y: newValue.y - 5) }
    }
    subscript(axis: Int) -> Int {
        get { axis == 0 ? origin.x : origin.y }
        set { if axis == 0 { origin.x = newValue } else { origin.y = newValue } }
    }
}

final class Canvas { var shapes = [Shape(), Shape()] }

enum Registry {
    static var names: [String] = { print("initializing"); return ["zero"] }()
    static var latest: String?
}

struct Refusal: Error {}

func noted(_ value: Int) -> Int { print("evaluate \(value)"); return value }
func bump(_ value: inout Int, by amount: Int) { value += amount }
func bumpThenThrow(_ value: inout Int) throws { value += 100; throw Refusal() }

func main() {
    var shape = Shape()
    bump(&shape.center.x, by: noted(2))
    try? bumpThenThrow(&shape.center.y)
    shape[noted(0)] += noted(7)
    shape[noted(1)] = noted(8)
    print(shape.origin)

    let canvas = Canvas()
    let before = canvas.shapes
    canvas.shapes[1].tags?.append("kept")
    canvas.shapes[0].tags = nil
    canvas.shapes[0].tags?.append("lost \(noted(9))")
    canvas.shapes[1].tags![0] += "!"
    print(before[1].tags!, canvas.shapes[1].tags!, canvas.shapes[0].tags == nil)

    var pair = (first: "a", second: "b")
    (pair.first, pair.second) = (pair.second, pair.first)
    (_, pair.1) = (0, pair.0 + pair.1)
    print(pair)

    var numbers = [1, 2, 3]
    numbers.append(numbers[0])
    numbers += numbers
    numbers[numbers.count - 1] = numbers[1]
    print(numbers)

    print("before first use")
    Registry.names.append("one")
    print(Registry.names, Registry.latest == nil)
}
