import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Place: Codable, Hashable {
    let latitude, longitude: Double
    func kilometres(to other: Place) -> Double {
        let radians = Double.pi / 180
        let north = sin((other.latitude - latitude) * radians / 2), east = sin((other.longitude - longitude) * radians / 2)
        let squared = north * north + cos(latitude * radians) * cos(other.latitude * radians) * east * east
        return 2 * 6371 * asin(sqrt(squared))
    }
}
struct Driver: Codable, Identifiable {
    enum State: Codable, Equatable { case free, carrying(rider: String, to: Place) }
    let id: String
    var place: Place
    var seats: Int
    var state: State
}
struct Offer: Codable { let driver: Driver.ID; let minutes: Int; let fare: String }
enum RideError: Error { case nobodyNear(searched: Int), notRiding }

distributed actor Dispatcher {
    var drivers: [Driver] = []
    var recent: [Date] = []

    distributed func register(_ new: [Driver]) -> [String] {
        for driver in new {
            if let index = drivers.firstIndex(where: { $0.id == driver.id }) { drivers[index] = driver } else { drivers.append(driver) }
        }
        return drivers.map(\.id)
    }

    distributed func request(_ rider: String, from: Place, to: Place, party: Int, at now: Date) throws -> Offer {
        recent = recent.filter { now.timeIntervalSince($0) < 600 } + [now]
        let free = drivers.enumerated().filter { $0.element.state == .free && $0.element.seats >= party }
        let near = free.map { (index: $0.offset, distance: $0.element.place.kilometres(to: from)) }.filter { $0.distance < 10 }
        guard let best = near.min(by: { $0.distance < $1.distance }) else { throw RideError.nobodyNear(searched: free.count) }
        drivers[best.index].state = .carrying(rider: rider, to: to)
        let surge = min(2, max(1, Double(recent.count) / Double(free.count)))
        return Offer(driver: drivers[best.index].id, minutes: Int((best.distance * 2).rounded(.awayFromZero)), fare: String(format: "%.2f", (3 + from.kilometres(to: to) * 1.2) * surge))
    }

    distributed func finish(_ rider: String) throws -> Driver {
        for index in drivers.indices {
            guard case .carrying(rider, let goal) = drivers[index].state else { continue }
            (drivers[index].place, drivers[index].state) = (goal, .free)
            return drivers[index]
        }
        throw RideError.notRiding
    }
}
