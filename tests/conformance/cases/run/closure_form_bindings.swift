import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

@propertyWrapper @dynamicMemberLookup struct Binding<Value> {
    let get: () -> Value
    let set: (Value) -> Void
    var wrappedValue: Value { get { get() } nonmutating set { set(newValue) } }
    var projectedValue: Self { self }
    subscript<Part>(dynamicMember path: WritableKeyPath<Value, Part>) -> Binding<Part> {
        Binding<Part>(get: { wrappedValue[keyPath: path] }, set: { wrappedValue[keyPath: path] = $0 })
    }
}

@propertyWrapper final class Tracked<Value> {
    private(set) var history: [Value] = []
    var wrappedValue: Value { willSet { history.append(wrappedValue) } }
    init(wrappedValue: Value) { self.wrappedValue = wrappedValue }
    var projectedValue: Binding<Value> { Binding(get: { [unowned self] in wrappedValue }, set: { [unowned self] in wrappedValue = $0 }) }
}

struct Account: Codable { var name = ""; var limits = Limits(); struct Limits: Codable { var daily = 10; var isStrict = false } }

struct Stepper {
    @Binding var value: Int
    var step = 5
    func press(times: Int) { for _ in 0..<times { value += step } }
}

struct Screen {
    @Tracked var account = Account()
    var edits: Int { _account.history.count }
}

distributed actor Forms {
    let screen = Screen()

    distributed func fill(name: String, presses: Int) -> Account {
        screen.$account.name.wrappedValue = name
        Stepper(value: screen.$account.limits.daily).press(times: presses)
        let strict = screen.$account.limits.isStrict
        strict.wrappedValue.toggle()
        print(screen.edits, strict.get())
        return screen.account
    }
}
