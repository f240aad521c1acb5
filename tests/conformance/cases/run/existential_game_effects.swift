import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

protocol Fighter: AnyObject, CustomStringConvertible { var name: String { get }; var health: Int { get set }; var effects: [any Effect] { get set } }
extension Fighter {
    var description: String { "\(name)(\(health))" }
    func has<E: Effect>(_: E.Type) -> Bool { effects.contains { $0 is E } }
}
protocol Healer { func heal(_ other: any Fighter) }
protocol Effect: Equatable { var turns: Int { get set }; func tick(on fighter: any Fighter) }
extension Effect {
    func isSame(as other: any Effect) -> Bool { other as? Self == self }
}
struct Poison: Effect { var turns = 2; var damage: Int; func tick(on fighter: any Fighter) { fighter.health -= damage } }
struct Shield: Effect { var turns = 1; func tick(on fighter: any Fighter) {} }

class Knight: Fighter {
    let name: String
    var health: Int { didSet { health = max(0, min(health, 20)) } }
    var effects: [any Effect] = []
    init(_ name: String, health: Int = 20) { self.name = name; self.health = health }
    deinit { print("exit", name) }
}
final class Cleric: Knight, Healer {
    func heal(_ other: any Fighter) { other.health += 4; other.effects.removeAll { ($0 as? Poison)?.turns == 1 } }
}
enum Move: Codable { case hit(Int, Int), poison(Int), shield(Int), heal(by: Int, Int) }

distributed actor Arena {
    distributed func fight(_ moves: [Move]) -> [String] {
        var fighters: [any Fighter] = [Knight("a"), Cleric("b", health: 9), Knight("c", health: 5)]
        func add(_ effect: any Effect, to index: Int) {
            if !fighters[index].effects.contains(where: effect.isSame) { fighters[index].effects.append(effect) }
        }
        return moves.map { move in
            switch move {
            case let .hit(index, damage): fighters[index].health -= fighters[index].has(Shield.self) ? damage / 4 : damage
            case .poison(let index): add(Poison(damage: 3), to: index)
            case .shield(let index): add(Shield(turns: 2), to: index)
            case let .heal(by, index): if let healer = fighters[by] as? Healer { healer.heal(fighters[index]) }
            }
            for fighter in fighters {
                fighter.effects = fighter.effects.compactMap {
                    var effect = $0
                    effect.tick(on: fighter)
                    effect.turns -= 1
                    return effect.turns > 0 ? effect : nil
                }
            }
            fighters.removeAll { $0.health == 0 }
            let weakest = fighters.min { $0.health < $1.health }
            return "\(fighters) \(fighters.flatMap(\.effects)) \(fighters.firstIndex { $0 === weakest } ?? -1)"
        }
    }
}
