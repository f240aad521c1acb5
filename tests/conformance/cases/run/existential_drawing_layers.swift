import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Box: Codable, Equatable {
    var x = 0.0, y = 0.0, width = 0.0, height = 0.0
    func union(_ other: Box) -> Box {
        let left = min(x, other.x), top = min(y, other.y)
        return Box(x: left, y: top, width: max(x + width, other.x + other.width) - left, height: max(y + height, other.y + other.height) - top)
    }
}
protocol Drawable { var bounds: Box { get }; mutating func move(dx: Double, dy: Double); func copy(scaledBy factor: Double) -> Self }
protocol Labelled { var label: String { get } }

struct Dot: Drawable {
    var x: Double
    var bounds: Box { Box(x: x) }
    mutating func move(dx: Double, dy: Double) { x += dx }
    func copy(scaledBy factor: Double) -> Dot { self }
}
struct Panel: Drawable, Labelled {
    var bounds: Box
    let label: String
    mutating func move(dx: Double, dy: Double) { bounds.x += dx; bounds.y += dy }
    func copy(scaledBy factor: Double) -> Panel { var other = self; other.bounds.width *= factor; other.bounds.height *= factor; return other }
}
final class Group: Drawable {
    var members: [any Drawable]
    init(_ members: [any Drawable]) { self.members = members }
    var bounds: Box { members.dropFirst().reduce(members[0].bounds) { $0.union($1.bounds) } }
    func move(dx: Double, dy: Double) { for index in members.indices { members[index].move(dx: dx, dy: dy) } }
    func copy(scaledBy factor: Double) -> Group { Group(members.map { $0.copy(scaledBy: factor) }) }
    deinit { print("ungrouped", members.count) }
}

func describe(_ item: any Drawable) -> String {
    switch item {
    case let group as Group: "(" + group.members.map(describe).joined(separator: " ") + ")"
    case let named as Labelled: named.label
    default: "\(item)"
    }
}

distributed actor Canvas {
    var layers: [any Drawable] = [Dot(x: -1)]
    var snapshot: [any Drawable] = []

    distributed func add(_ label: String, _ box: Box) { layers.append(Panel(bounds: box, label: label)) }
    distributed func group(_ range: Range<Int>) -> [String] { layers[range] = [Group(Array(layers[range]))]; return layers.map(describe) }

    distributed func nudge() -> [[Box]] {
        snapshot = layers
        for index in layers.indices { layers[index].move(dx: 1, dy: 0.5) }
        return [snapshot, layers].map { $0.map(\.bounds) }
    }

    distributed func zoom(_ factor: Double) -> Box { snapshot = []; layers = layers.map { $0.copy(scaledBy: factor) }; return Group(layers).bounds }
}
