import Distributed

protocol Component: AnyObject { static var name: String { get } }
extension Component { static var name: String { String(describing: self) } }

final class Position: Component { var x = 0.0; init(_ x: Double) { self.x = x } }
final class Velocity: Component { var dx: Double; init(_ dx: Double) { self.dx = dx } }
final class Health: Component { var points = 2 }

final class Entity: Identifiable, Hashable {
    private var components: [String: any Component] = [:]
    let tag: String
    init(_ tag: String, _ parts: any Component...) {
        self.tag = tag
        for part in parts { components[type(of: part).name] = part }
    }
    subscript<C: Component>(type: C.Type) -> C? { components[C.name] as? C }
    func has(_ types: [any Component.Type]) -> Bool { types.allSatisfy { components[$0.name] != nil } }
    static func == (a: Entity, b: Entity) -> Bool { a === b }
    func hash(into hasher: inout Hasher) { hasher.combine(id) }
    deinit { print("removed \(tag)") }
}

protocol System {
    var needs: [any Component.Type] { get }
    func update(_ entity: Entity)
}

struct Movement: System {
    let needs: [any Component.Type] = [Position.self, Velocity.self]
    func update(_ entity: Entity) { entity[Position.self]?.x += entity[Velocity.self]!.dx }
}

struct Decay: System {
    var needs: [any Component.Type] { [Health.self] }
    func update(_ entity: Entity) { entity[Health.self]!.points -= 1 }
}

distributed actor World {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var entities: Set<Entity> = [Entity("ship", Position(0), Velocity(1.5)), Entity("spark", Position(3), Health())]
    let systems: [System] = [Movement(), Decay()]

    distributed func step() -> [String: Double] {
        for system in systems {
            entities.filter { $0.has(system.needs) }.forEach(system.update)
        }
        entities = entities.filter { $0[Health.self]?.points != 0 }
        return Dictionary(uniqueKeysWithValues: entities.map { ($0.tag, $0[Position.self]?.x ?? .nan) })
    }
}
