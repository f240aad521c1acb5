import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Parcel: Codable {
  var grams: Int
}

distributed actor Depot {
  var parcels: [Parcel] = []
  var rates: [String: Int] = [:]

  distributed func label() -> String { parcels.count }
  distributed func weight(of parcel: Parcel) -> Int { parcel.weight }
  distributed func rate(to city: String) -> Int { rates[city] }
  distributed func double(_ grams: Int) -> Double { grams * 2 }
  distributed func add() { parcels.append(Parcel(weight: 1)) }
  distributed func clear() {
    parcels = 0
    return parcels.count
  }
  distributed func first() -> Parcel {
    guard let parcel = parcels.first else { return nil }
    return parcel
  }
  distributed func total() -> Double { parcels.reduce(0) { $0 + Double($1.grams) } }
}
