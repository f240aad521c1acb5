import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

class Item: Codable {
  var weight = 1
}

final class Parcel: Item {}

struct Label: Codable {
  var text: String
}

struct Load: Codable {
  var parcel: Parcel
  var label: Label
}

distributed actor Depot {
  distributed func take(_ load: Load) {}
}
