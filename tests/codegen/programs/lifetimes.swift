final class Noisy {
    let name: String
    var next: Noisy?
    init(_ name: String) { self.name = name }
    deinit { print("bye \(name)") }
}

struct Failure: Error { let witness: Noisy }

final class Fragile {
    let first: Noisy
    let second: Noisy
    init(failAt step: Int) throws {
        first = Noisy("first \(step)")
        if step == 1 { throw Failure(witness: Noisy("error 1")) }
        second = Noisy("second \(step)")
        if step == 2 { throw Failure(witness: Noisy("error 2")) }
    }
    deinit { print("fragile gone") }
}

struct Pair {
    var left: Noisy
    var right: Noisy
    init?(complete: Bool) {
        left = Noisy("left")
        guard complete else { return nil }
        right = Noisy("right")
    }
}

func fail(_ name: String) throws -> Noisy { throw Failure(witness: Noisy(name)) }
func both(_ a: Noisy, _ b: Noisy) {}

func scopes() {
    let a = Noisy("a")
    defer { print("deferred after \(a.name)") }
    do {
        let b = Noisy("b")
        print("using \(b.name)")
    }
    var c = Noisy("c")
    c = Noisy("d")
    print("end with \(c.name)")
}

func earlyExits() {
    outer: for row in 0..<3 {
        let held = Noisy("row \(row)")
        for column in 0..<3 {
            let inner = Noisy("\(held.name) column \(column)")
            defer { print("leaving \(inner.name)") }
            if row == 0 { continue outer }
            if column == 1 { break outer }
        }
    }
}

func assignedLater(_ flag: Bool) {
    let chosen: Noisy
    if flag {
        chosen = Noisy("chosen")
        print(chosen.name)
    }
    print("after choosing")
}

func main() {
    scopes()
    earlyExits()
    assignedLater(true)
    assignedLater(false)
    for step in 1...3 { print((try? Fragile(failAt: step)) == nil) }
    do { print(Pair(complete: false) == nil) }
    do { try both(Noisy("argument"), fail("thrown")) } catch { print("caught") }
    var head: Noisy? = Noisy("1")
    head?.next = Noisy("2")
    head?.next?.next = Noisy("3")
    head = head?.next
    print("dropped one")
    head = nil
    head?.next = Noisy("never made")
    print("done")
}
