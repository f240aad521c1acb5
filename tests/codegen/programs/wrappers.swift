import Foundation

@propertyWrapper struct Clamped<Value: Comparable> {
    private var value: Value
    let range: ClosedRange<Value>
    private(set) var projectedValue = false
    init(wrappedValue: Value, _ range: ClosedRange<Value>) {
        self.range = range
        value = min(max(wrappedValue, range.lowerBound), range.upperBound)
    }
    var wrappedValue: Value {
        get { value }
        set { value = min(max(newValue, range.lowerBound), range.upperBound); projectedValue = value != newValue }
    }
}
@propertyWrapper final class Logged<T> {
    var history: [T] = []
    var wrappedValue: T { didSet { history.append(oldValue); print("set", wrappedValue) } }
    var projectedValue: [T] { history }
    init(wrappedValue: T) { self.wrappedValue = wrappedValue; print("wrap", wrappedValue) }
}
@propertyWrapper struct Deferred<T> {
    private var make: () -> T, kept: T?
    init(wrappedValue: @autoclosure @escaping () -> T) { make = wrappedValue }
    var wrappedValue: T { mutating get { if kept == nil { kept = make() }; return kept! } }
}
@propertyWrapper struct Empty<T: Codable & Equatable>: Codable, Equatable {
    var wrappedValue: [T] = []
    init() {}
    init(from decoder: any Decoder) throws { wrappedValue = try decoder.singleValueContainer().decode([T].self) }
    func encode(to encoder: any Encoder) throws { try wrappedValue.encode(to: encoder) }
}
extension KeyedDecodingContainer {
    func decode<T>(_ type: Empty<T>.Type, forKey key: Key) throws -> Empty<T> {
        try decodeIfPresent(type, forKey: key) ?? Empty()
    }
}
@propertyWrapper struct Keyed<T> {
    let key: String
    var wrappedValue: T? = nil
}

func costly() -> Int { print("computing"); return 7 }

struct Settings {
    @Clamped(0...10) var volume = 15 { didSet { print("volume was", oldValue) } }
    @Logged var name: String
    @Deferred var answer = costly()
    @Keyed(key: "k") var token: String?
    @Clamped(1...3) static var level = 2
    var key: String { _token.key }
}
class Account {
    @Logged var balance: Int
    @Clamped var rate: Double
    let owner: String
    init(balance: Int, rate: Double) {
        if balance > 0 { self.balance = balance } else { self.balance = 0 }
        _rate = Clamped(wrappedValue: rate, 0...1)
        owner = "me"
        self.balance += 1
        self.balance = 9
    }
}
struct Post: Codable, Equatable { var title: String; @Empty var tags: [String] }
struct Tagged { @Empty var tags: [Int] }

func percent(@Clamped(0...100) _ value: Int) -> Int { value }

func locals() {
    @Clamped(0...5) var rating = 3
    rating += 10
    print(rating, $rating, _rating.range)
    var celsius = 10.0
    var fahrenheit: Double {
        get { celsius * 9 / 5 + 32 }
        set { celsius = (newValue - 32) * 5 / 9 }
    }
    fahrenheit += 18
    var steps = [1] {
        willSet { print("will", steps, newValue) }
        didSet { if steps.count > 2 { steps.removeFirst() }; print("did", oldValue) }
    }
    steps.append(2)
    steps.append(3)
    lazy var slow = costly() + steps.count
    print(celsius, steps)
    print(slow, slow)
}

func main() {
    var settings = Settings(name: "a")
    settings.volume = -4
    let shared = settings
    shared.name = "b"
    print(settings.volume, settings.$volume, settings.$name, settings.key, settings.token as Any)
    print(settings.answer, settings.answer, Settings(volume: 4, name: "c").volume)
    Settings.level += 5
    print(Settings.level, Settings.$level, percent(140))
    let account = Account(balance: 5, rate: 2)
    print(account.$balance, account.rate)
    let post = try! JSONDecoder().decode(Post.self, from: Data(#"{"title":"t"}"#.utf8))
    var other = post
    other.tags.append("x")
    let encoder = JSONEncoder()
    encoder.outputFormatting = .sortedKeys
    print(post == other, String(decoding: try! encoder.encode(other), as: UTF8.self), Tagged())
    locals()
}
