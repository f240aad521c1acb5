// The library's `==` wins over a derived one, though it ignores `note`.

struct Code: RawRepresentable, Hashable {
    var rawValue: Int
    var note = ""

    init(rawValue: Int) { self.rawValue = rawValue }

    init(rawValue: Int, note: String) {
        self.rawValue = rawValue
        self.note = note
    }
}

struct Step: Strideable {
    var position: Int
    var note: String

    func distance(to other: Step) -> Int { other.position - position }
    func advanced(by count: Int) -> Step { Step(position: position + count, note: note) }
}

enum Size: RawRepresentable, Equatable {
    case small
    case exactly(Int)

    init(rawValue: Int) { self = .exactly(rawValue) }

    var rawValue: Int {
        if case .exactly(let count) = self { count } else { 1 }
    }
}

struct Links: Equatable {
    var `self`: String
    var next: String
}

func main() {
    let codes = [Code(rawValue: 1, note: "a"), Code(rawValue: 1, note: "b")]
    print(codes[0] == codes[1], codes[0] != codes[1], Set(codes).count)
    print(Step(position: 1, note: "a") == Step(position: 1, note: "b"))
    print(Size.small == .exactly(1), [Size.small].contains(.exactly(2)))
    let links = Links(self: "here", next: "there")
    print(links, links.`self`, links == Links(self: "other", next: "there"))
}
