import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Call: Codable { let at: Int, from: Int, to: Int }
struct Lift {
    enum Direction: Int { case down = -1, idle, up }
    var floor = 0
    var direction = Direction.idle
    var stops: Set<Int> = []
    var riders: [(call: Call, boarded: Int?)] = []

    func cost(_ call: Call) -> Int { abs(call.from - floor) + ((call.from - floor).signum() * direction.rawValue < 0 ? 2 * stops.count + 4 : 0) }

    mutating func step(now: Int) -> [Duration] {
        if stops.remove(floor) != nil {
            for index in riders.indices where riders[index].boarded == nil && riders[index].call.from == floor {
                riders[index].boarded = now
                stops.insert(riders[index].call.to)
            }
            let split = riders.partition { $0.boarded != nil && $0.call.to == floor }
            defer { riders.removeSubrange(split...) }
            return riders[split...].map { .seconds(now - $0.call.at) * 1.5 }
        }
        let ahead = stops.filter { ($0 - floor).signum() == direction.rawValue }
        let goal = (ahead.isEmpty ? stops : ahead).min { (abs($0 - floor), $0) < (abs($1 - floor), $1) }
        direction = goal.flatMap { Direction(rawValue: ($0 - floor).signum()) } ?? .idle
        floor += direction.rawValue
        return []
    }
}

distributed actor Lifts {
    distributed func simulate(_ calls: [Call], lifts count: Int) -> [Duration] {
        var lifts = [Lift](repeating: Lift(), count: count), waiting = ArraySlice(calls.sorted { $0.at < $1.at }), trips: [Duration] = []
        var now = 0
        while !waiting.isEmpty || lifts.contains(where: { !$0.riders.isEmpty }) {
            while waiting.first?.at == now, let call = waiting.popFirst(), let best = lifts.indices.min(by: { lifts[$0].cost(call) < lifts[$1].cost(call) }) {
                lifts[best].riders.append((call, nil))
                lifts[best].stops.formUnion([call.from])
            }
            for index in lifts.indices { trips += lifts[index].step(now: now) }
            now += 1
        }
        print(lifts.map { ($0.floor, $0.direction) }, trips.reduce(.zero, +) / trips.count, trips.max() ?? .zero)
        return trips.sorted()
    }
}
