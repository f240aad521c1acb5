import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

protocol Problem {
    associatedtype State: Hashable
    associatedtype Cost: Comparable & AdditiveArithmetic = Int
    associatedtype Moves: Sequence where Moves.Element == (State, Cost)
    func moves(from state: State) -> Moves
    func isGoal(_ state: State) -> Bool
    func estimate(_ state: State) -> Cost
}
extension Problem {
    func estimate(_ state: State) -> Cost { .zero }

    func solve(from start: State) -> (path: [State], cost: Cost)? {
        var open: [(path: [State], cost: Cost)] = [([start], .zero)], closed: Set<State> = []
        while let best = open.indices.min(by: { open[$0].cost + estimate(open[$0].path.last!) < open[$1].cost + estimate(open[$1].path.last!) }) {
            let (path, cost) = open.remove(at: best)
            guard let state = path.last, closed.insert(state).inserted else { continue }
            if isGoal(state) { return (path, cost) }
            for (next, step) in moves(from: state) where !closed.contains(next) { open.append((path + [next], cost + step)) }
        }
        return nil
    }
}

struct Jugs: Problem {
    let sizes: [Int], goal: Int
    func isGoal(_ state: [Int]) -> Bool { state.contains(goal) }
    func moves(from s: [Int]) -> [([Int], Int)] {
        let right = min(s[0], sizes[1] - s[1]), left = min(s[1], sizes[0] - s[0])
        let states = [[sizes[0], s[1]], [s[0], sizes[1]], [0, s[1]], [s[0], 0], [s[0] - right, s[1] + right], [s[0] + left, s[1] - left]]
        return states.map { ($0, 1) }
    }
}

struct Road: Codable { let from, to: String; let time: Double }
struct Trip: Problem {
    let roads: [Road], goal: String
    func isGoal(_ town: String) -> Bool { town == goal }
    func moves(from town: String) -> some Sequence<(String, Duration)> { roads.lazy.filter { $0.from == town }.map { ($0.to, .seconds($0.time)) } }
    func estimate(_ town: String) -> Duration { town == goal ? .zero : .seconds(1) }
}

distributed actor Maps {
    distributed func measure(_ goal: Int, with sizes: [Int]) -> [[Int]]? { Jugs(sizes: sizes, goal: goal).solve(from: [0, 0])?.path }

    distributed func travel(_ roads: [Road], to goal: String) -> String {
        Trip(roads: roads, goal: goal).solve(from: "a").map { "\($0.path.joined(separator: ">")) in \($0.cost)" } ?? "no way"
    }
}
