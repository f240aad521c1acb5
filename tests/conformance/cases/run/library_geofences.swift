import Distributed
import Foundation

struct Place: Codable, Identifiable {
    let id: UUID
    let name: String
    let latitude, longitude: Double
}

extension FloatingPoint { var radians: Self { self * .pi / 180 } }

extension Comparable {
    func clamped(to range: ClosedRange<Self>) -> Self {
        min(max(self, range.lowerBound), range.upperBound)
    }
}

distributed actor Fleet {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var places: [Place.ID: Place] = [:]

    distributed func add(_ place: Place) -> String {
        let old = places.updateValue(place, forKey: place.id)
        return "\(old == nil ? "added" : "moved") \(place.id.uuidString.prefix(8).lowercased())"
    }

    distributed func nearest(latitude: Double, longitude: Double) -> [String] {
        func kilometres(to place: Place) -> Double {
            let a =
                pow(sin((place.latitude - latitude).radians / 2), 2)
                + cos(latitude.radians) * cos(place.latitude.radians)
                * pow(sin((place.longitude - longitude).radians / 2), 2)
            return 2 * 6371 * asin(a.squareRoot().clamped(to: 0...1))
        }
        return places.values.map { ($0.name, kilometres(to: $0)) }.sorted { $0.1 < $1.1 }.map {
            "\($0) \(Int($1.rounded(.up)).formatted()) km"
        }
    }

    distributed func inside(_ box: CGRect) -> [String] {
        places.values.filter {
            box.insetBy(dx: -1, dy: -1).contains(CGPoint(x: $0.longitude, y: $0.latitude))
        }.map(\.name).sorted()
    }
}
