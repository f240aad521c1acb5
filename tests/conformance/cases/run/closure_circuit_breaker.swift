import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

enum Failure: Error, Equatable { case upstream(Int), open(until: Int) }

struct Breaker {
    enum State: Equatable { case closed(failures: Int), open(until: Int), probing }
    var now: () -> Int
    var onChange: ((_ old: State, _ new: State) -> Void)? = nil
    private(set) var state = State.closed(failures: 0) { didSet { if state != oldValue { onChange?(oldValue, state) } } }

    mutating func call<T>(fallback: @autoclosure () -> T? = nil, _ work: () throws -> T) throws -> T {
        if case .open(let until) = state {
            guard now() >= until else { if let value = fallback() { return value }; throw Failure.open(until: until) }
            state = .probing
        }
        do {
            let value = try work()
            state = .closed(failures: 0)
            return value
        } catch {
            if case .closed(let count) = state, count < 1 { state = .closed(failures: count + 1) } else { state = .open(until: now() + 3) }
            throw error
        }
    }
}

distributed actor Guard {
    distributed func replay(_ statuses: [Int], cached: String?) -> [String] {
        var time = 0
        var breaker = Breaker(now: { time })
        breaker.onChange = { print(time, $0, "->", $1) }
        func fetch(_ status: Int) throws -> String {
            guard 200..<300 ~= status else { throw Failure.upstream(status) }
            return "ok \(status) in \(#function)"
        }
        return statuses.map { status in
            defer { time += 1 }
            do { return try breaker.call(fallback: cached) { try fetch(status) } } catch { return "\(error)" }
        }
    }
}
