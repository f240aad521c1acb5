import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Folder: Codable {
  var name: String
  var entries: [Node]
}

indirect enum Node: Codable {
  case file(size: Int32)
  case folder(Folder)
  case link(Node)
}

distributed actor Depot {
  distributed func store(_ folder: Folder) {}
}
