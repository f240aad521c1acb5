enum Parse: Error { case empty, bad(String) }

final class Resource {
    let name: String
    init(_ name: String) { self.name = name }
    convenience init?(checking name: String) {
        guard !name.isEmpty else { return nil }
        self.init(name)
        if name == "late" { return nil }
    }
    deinit { print("closed \(name)") }
}

struct Settings {
    let text: String
    var number: Int {
        get throws {
            guard let number = Int(text) else { throw text.isEmpty ? Parse.empty : Parse.bad(text) }
            return number
        }
    }
}

func pair(_ a: String, _ b: String) throws -> (Resource, Int, [Int]) {
    (Resource(a), try Settings(text: a).number, [1, try Settings(text: b).number])
}

func nested(_ text: String) throws -> String {
    var trail = ["start"]
    defer { print(trail) }
    do {
        defer { trail.append("inner") }
        return "got \(try Settings(text: text).number)"
    } catch Parse.empty {
        trail.append("empty")
        for attempt in 0..<3 {
            do { throw Parse.bad("\(attempt)") } catch where attempt == 0 { continue } catch { break }
        }
        return "fallback"
    }
}

func cleansUp() -> [String] {
    var log = ["made"]
    defer {
        for word in ["a", "b"] { log.append(word) }
        if (try? Settings(text: "x").number) == nil { print("deferred saw", log) }
    }
    return log
}

func main() {
    for (a, b) in [("1", "2"), ("x", "2"), ("1", "")] {
        do { print(try pair(a, b).2) } catch { print(error) }
    }
    for text in ["4", "", "four"] { print((try? nested(text)) ?? "threw") }
    print(cleansUp())
    for name in ["", "late", "fine"] { print(Resource(checking: name)?.name ?? "nil") }
    print((try? ["1", "y"].map { try Settings(text: $0).number }) ?? [])
    let result = Result { try Settings(text: "z").number }
    if case .failure(let error) = result { print(error) }
    var countdown = 3
    repeat {
        countdown -= 1
        if countdown == 1 { continue }
        print(countdown)
    } while countdown > 0
}
