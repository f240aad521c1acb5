// When things are evaluated, and which value lands where.

var ticket = 0
func next() -> Int {
    ticket += 1
    return ticket
}

func row(first: Int = next(), second: Int, third: Int = next()) { print(first, second, third) }

struct Seat {
    var number = next()
    var price: Int
}

enum Booking {
    case made(serial: Int = next(), price: Int)
}

func defaultsComeLast() {
    row(second: next() * 10)
    print(Seat(price: next()), Booking.made(price: next()))
}

func labelsDecideWhereElementsGo() {
    let division = (quotient: 3, remainder: 1)
    let (remainder: left, quotient: whole) = division
    var (a, b) = (0, 0)
    (remainder: a, quotient: b) = division
    let turned: (remainder: Int, quotient: Int) = division
    let mixed: (low: Double, high: Int8) = (high: 5, low: 1)
    print(left, whole, a, b, turned, mixed)
    if case .made(let both) = Booking.made(serial: 1, price: 2) { print(both, both.price) }
}

struct Queue {
    var items: [Int] = [] { didSet { print("now", items) } }
    lazy var summary = items.count

    init(early: Bool) {
        items = [1]
        defer { items.append(2) }
        if early { return }
        items = [3]
    }
}

final class Gauge {
    var level = 0 {
        didSet {
            print("level", level)
            guard level == 1 else { return }
            level = 2
            let raise = { self.level = 3 }
            raise()
        }
    }
}

func closuresAndDeferWakeObservers() {
    print(Queue(early: true), Queue(early: false))
    Gauge().level = 1
}

final class Pool {
    var slots: [[String]] = []

    func allocate() -> Int {
        slots.append(["slot \(slots.count)"])
        return slots.count - 1
    }

    func widen() -> Int {
        slots[0].append("wide")
        return 1
    }
}

func indicesComeBeforeTheRead() {
    let pool = Pool()
    print(pool.slots[pool.allocate()], pool.slots[0][pool.widen()])
    var stack = [7, 8, 0]
    func drop() -> Int { stack.removeFirst() - 7 }
    print(stack[drop()])
}

func shout(_ text: consuming String) -> String {
    text += "!"
    return text
}

func main() {
    defaultsComeLast()
    labelsDecideWhereElementsGo()
    closuresAndDeferWakeObservers()
    indicesComeBeforeTheRead()
    let (left, right) = (1, 2)
    print({ [left = right, right = left] in (left, right) }())
    let word = "hey"
    print(shout(word), word, word.isEmpty ? nil : word.count)
}
