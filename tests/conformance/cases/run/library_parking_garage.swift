import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

enum Size: Int, Codable, Comparable, CaseIterable { case small, medium, large
    static func < (a: Size, b: Size) -> Bool { a.rawValue < b.rawValue }
}
struct Spot: Codable, Hashable, CustomStringConvertible {
    let level: Int, number: Int, size: Size
    var description: String { "\(Character(UnicodeScalar(UInt8(65 + level))))-\(String(format: "%03d", number))" }
}
struct Ticket: Codable { let spot: Spot; let since: Date }
enum GarageError: Error { case full(Size), alreadyParked(at: String), unknownPlate }

distributed actor Garage {
    var free: [Spot]
    var tickets: [String: Ticket] = [:]

    init(levels: Int, actorSystem: ActorSystem) {
        self.actorSystem = actorSystem
        free = (0..<levels).flatMap { level in Size.allCases.enumerated().map { Spot(level: level, number: $0.offset + 1, size: $0.element) } }
    }

    private static func key(_ plate: String) -> String { String(plate.uppercased().unicodeScalars.filter(CharacterSet.alphanumerics.contains)) }

    distributed func enter(_ plate: String, size: Size, at time: Date) throws -> String {
        if let ticket = tickets[Self.key(plate)] { throw GarageError.alreadyParked(at: "\(ticket.spot)") }
        guard let best = free.indices.filter({ free[$0].size >= size }).min(by: { (free[$0].size, free[$0].level) < (free[$1].size, free[$1].level) }) else { throw GarageError.full(size) }
        let spot = free.remove(at: best)
        tickets[Self.key(plate)] = Ticket(spot: spot, since: time)
        return spot.description
    }

    distributed func leave(_ plate: String, at time: Date) throws -> Decimal {
        guard let ticket = tickets.removeValue(forKey: Self.key(plate)) else { throw GarageError.unknownPlate }
        free.append(ticket.spot)
        let (days, hours) = Int(ceil(max(0, time.timeIntervalSince(ticket.since) - 900) / 3600)).quotientAndRemainder(dividingBy: 24)
        let rate = Decimal(ticket.spot.size.rawValue + 2) / 2
        return Decimal(days) * rate * 8 + min(Decimal(hours), 8) * rate
    }

    distributed var occupancy: [String: Double] {
        Dictionary(uniqueKeysWithValues: Size.allCases.map { size in
            let taken = tickets.values.count { $0.spot.size == size }
            return ("\(size)", Double(taken) / Double(taken + free.count { $0.size == size }))
        })
    }
}
