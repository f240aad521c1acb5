import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

class Item: Codable {
}

final class Parcel: Item {
  var weight = 1
}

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
