import Distributed

struct State: Equatable, Codable {
    var count = 0
    var todos: [String] = []
}

enum Action { case increment(by: Int), add(String), reset }

typealias Reducer<S, A> = (inout S, A) -> Void
typealias Middleware<S, A> = (@escaping () -> S) -> (@escaping (A) -> Void) -> (A) -> Void

func combine<S, A>(_ reducers: Reducer<S, A>...) -> Reducer<S, A> {
    { state, action in for reducer in reducers { reducer(&state, action) } }
}

func pullback<Local, Global, A>(
    _ reducer: @escaping Reducer<Local, A>, _ path: WritableKeyPath<Global, Local>
) -> Reducer<Global, A> {
    { reducer(&$0[keyPath: path], $1) }
}

func counter(state: inout Int, action: Action) {
    if case .increment(let n) = action { state += n } else if case .reset = action { state = 0 }
}

@dynamicMemberLookup
final class Store<S: Equatable, A> {
    private(set) var state: S { didSet { if state != oldValue { changes += 1 } } }
    private(set) var changes = 0
    private(set) var send: ((A) -> Void)!

    init(_ initial: S, reducer: @escaping Reducer<S, A>, middleware: [Middleware<S, A>] = []) {
        state = initial
        let base: (A) -> Void = { [unowned self] in reducer(&self.state, $0) }
        send = middleware.reversed().reduce(base) { next, layer in
            layer({ [unowned self] in self.state })(next)
        }
    }

    subscript<T>(dynamicMember path: KeyPath<S, T>) -> T { state[keyPath: path] }
}

distributed actor App {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    distributed func play() -> State {
        let logger: Middleware<State, Action> = { current in
            { next in { action in next(action); print(action, current().count) } }
        }
        let store = Store(
            State(),
            reducer: combine(
                pullback(counter, \.count),
                pullback({ todos, action in if case let .add(text) = action { todos.append(text) } }, \.todos)),
            middleware: [logger])
        store.send(.increment(by: 2))
        store.send(.add("milk"))
        store.send(.increment(by: 0))
        print(store.changes, store.todos)
        return store.state
    }
}
