import Distributed

struct Heap<Element> {
    private var items: [Element] = []
    let precedes: (Element, Element) -> Bool
    init(by precedes: @escaping (Element, Element) -> Bool) { self.precedes = precedes }

    mutating func push(_ item: Element) {
        items.append(item)
        var child = items.count - 1
        while child > 0, case let parent = (child - 1) / 2, precedes(items[child], items[parent]) {
            items.swapAt(child, parent)
            child = parent
        }
    }

    mutating func pop() -> Element? {
        guard !items.isEmpty else { return nil }
        items.swapAt(0, items.count - 1)
        let top = items.removeLast()
        var parent = 0
        while let best = [2 * parent + 1, 2 * parent + 2].filter(items.indices.contains).min(by: {
            precedes(items[$0], items[$1])
        }),
            precedes(items[best], items[parent])
        {
            items.swapAt(parent, best)
            parent = best
        }
        return top
    }
}

struct Route: Codable {
    var stops: [String]
    var cost: Double
}

distributed actor Atlas {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var roads: [String: [(to: String, cost: Double)]] = [:]

    distributed func connect(_ spec: String) {
        for road in spec.split(separator: ";") {
            let parts = road.split(separator: " ").map(String.init)
            roads[parts[0], default: []].append((parts[1], Double(parts[2]) ?? .infinity))
            roads[parts[1], default: []].append((to: parts[0], cost: Double(parts[2]) ?? .infinity))
        }
    }

    distributed func route(from start: String, to goal: String) -> Route? {
        var best = [start: 0.0], previous = [String: String]()
        var heap = Heap<(String, Double)> { $0.1 < $1.1 }
        heap.push((start, 0))
        while let (town, cost) = heap.pop() {
            if town == goal {
                return Route(stops: sequence(first: goal) { previous[$0] }.reversed(), cost: cost)
            }
            for road in roads[town] ?? []
            where cost + road.cost < best[road.to, default: .greatestFiniteMagnitude] {
                best[road.to] = cost + road.cost
                previous[road.to] = town
                heap.push((road.to, cost + road.cost))
            }
        }
        return nil
    }
}
