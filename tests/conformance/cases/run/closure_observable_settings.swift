import Distributed

final class Defaults {
    static let standard = Defaults()
    var storage: [String: Any] = [:]
}

@propertyWrapper
struct Stored<Value> {
    let key: String
    let fallback: Value
    var defaults: Defaults = .standard

    init(wrappedValue: Value, _ key: String) { fallback = wrappedValue; self.key = key }

    var wrappedValue: Value {
        get { defaults.storage[key] as? Value ?? fallback }
        nonmutating set { defaults.storage[key] = newValue }
    }
    var projectedValue: Binding<Value> { Binding(get: { wrappedValue }, set: { wrappedValue = $0 }) }
}

@propertyWrapper @dynamicMemberLookup
struct Binding<Value> {
    let get: () -> Value
    let set: (Value) -> Void
    var wrappedValue: Value { get { get() } nonmutating set { set(newValue) } }
    var projectedValue: Binding { self }

    subscript<Part>(dynamicMember path: WritableKeyPath<Value, Part>) -> Binding<Part> {
        Binding<Part>(get: { wrappedValue[keyPath: path] }, set: { wrappedValue[keyPath: path] = $0 })
    }
}

struct Theme { var name = "light"; var size = 12 }

struct Preferences {
    @Stored("theme") var theme = Theme()
    @Stored("launches") var launches = 0
    @Stored("nick") var nickname: String? = nil
}

struct Stepper {
    @Binding var value: Int
    var step = 1
    func increment() { value += step }
}

distributed actor Settings {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    distributed func run() -> [String] {
        let preferences = Preferences()
        Stepper(value: preferences.$launches).increment()
        Stepper(value: preferences.$theme.size, step: 4).increment()
        preferences.nickname = "z"
        let other = Preferences()
        return ["\(other.theme)", "\(other.launches)", other.nickname ?? "-"] + Defaults.standard.storage.keys.sorted()
    }
}
