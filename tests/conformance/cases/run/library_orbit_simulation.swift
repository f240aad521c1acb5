import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Vector: Codable, AdditiveArithmetic {
    var x = 0.0, y = 0.0
    static let zero = Vector()
    static func + (a: Self, b: Self) -> Self { Self(x: a.x + b.x, y: a.y + b.y) }
    static func - (a: Self, b: Self) -> Self { a + b * -1 }
    static func * (a: Self, k: Double) -> Self { Self(x: a.x * k, y: a.y * k) }
    var length: Double { (x * x + y * y).squareRoot() }
    var degrees: Double { atan2(y, x) * 180 / .pi }
}
struct Body: Codable { let name: String; var mass: Double; var position: Vector; var velocity: Vector }

distributed actor Sky {
    var bodies: [Body] = []

    distributed func add(_ name: String, mass: Double, radius: Double, degrees: Double) -> Body {
        let angle = degrees / 180 * .pi, central = bodies.first?.mass ?? 0
        let speed = radius > 0 ? sqrt(central / radius) : 0
        bodies.append(Body(name: name, mass: mass, position: Vector(x: cos(angle), y: sin(angle)) * radius, velocity: .init(x: -sin(angle), y: cos(angle)) * speed))
        return bodies[bodies.endIndex - 1]
    }

    distributed func advance(by time: Double, step: Double) -> [String: String] {
        for _ in stride(from: 0, to: time, by: step) {
            let pulls = bodies.map { body in
                bodies.lazy.filter { $0.name != body.name }.map { other -> Vector in
                    let gap = other.position - body.position
                    return gap * (other.mass / pow(gap.length, 3))
                }.reduce(.zero, +)
            }
            for (index, pull) in zip(bodies.indices, pulls) {
                bodies[index].velocity += pull * step
                bodies[index].position += bodies[index].velocity * step
            }
        }
        let energy = bodies.reduce(0) { $0 + 0.5 * $1.mass * pow($1.velocity.length, 2) }
        print(String(format: "%.4e", energy), Float(energy), Int(energy.rounded(.towardZero)))
        return bodies.reduce(into: [:]) { $0[$1.name] = String(format: "%+06.1f° %.3f", $1.position.degrees, $1.position.length) }
    }
}
