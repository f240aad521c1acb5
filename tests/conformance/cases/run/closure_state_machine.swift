import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

enum Phase: String, Codable, CaseIterable, Comparable {
    case idle, armed, running, halted
    static func < (a: Self, b: Self) -> Bool { allCases.firstIndex(of: a)! < allCases.firstIndex(of: b)! }
}

final class Machine<State: Hashable, Input: Hashable> {
    struct Key: Hashable { let state: State; let input: Input }
    struct Rule { var next: State; var allows: () -> Bool; var effect: ((State, State) -> Void)? }
    private(set) var state: State { didSet { if state != oldValue { observers.forEach { $0(oldValue, state) } } } }
    private var rules: [Key: [Rule]] = [:]
    var observers: [(_ from: State, _ to: State) -> Void] = []
    init(_ state: State) { self.state = state }
    deinit { print("machine ends in \(state)") }

    func on(_ input: Input, from states: State..., to next: State, if allows: @escaping @autoclosure () -> Bool = true, effect: ((State, State) -> Void)? = nil) {
        for state in states { rules[Key(state: state, input: input), default: []].append(Rule(next: next, allows: allows, effect: effect)) }
    }

    func callAsFunction(_ input: Input) -> Bool {
        guard let rule = rules[.init(state: state, input: input)]?.first(where: { $0.allows() }) else { return false }
        rule.effect?(state, rule.next)
        state = rule.next
        return true
    }
}

func anyLazily(_ values: [Int], matching test: (Int) -> Bool) -> Bool {
    withoutActuallyEscaping(test) { !values.lazy.filter($0).isEmpty }
}

distributed actor Turnstile {
    distributed func play(_ inputs: String) -> [Phase] {
        var coins = 0, history: [Phase] = []
        let machine = Machine<Phase, Character>(.idle)
        machine.on("c", from: .idle, .armed, to: .armed) { _, _ in coins += 1 }
        machine.on("p", from: .armed, to: .running, if: coins >= 2) { [start = coins] in print($0, $1, start, coins) }
        machine.on("x", from: .idle, .armed, .running, to: .halted)
        machine.observers.append { [weak machine] _, to in
            history.append(to)
            if (.armed ... .running).contains(to) { print("busy", machine?.state.rawValue ?? "gone") }
        }
        let refused = inputs.filter { !machine($0) }
        print(refused, anyLazily([1, 2, 3]) { $0 == coins })
        return history
    }
}
