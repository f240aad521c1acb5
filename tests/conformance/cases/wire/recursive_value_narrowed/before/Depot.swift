import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Folder: Codable {
  var name: String
  var entries: [Entry]
}

indirect enum Entry: Codable {
  case file(size: Int32)
  case folder(Folder)
  case link(Entry)
}

distributed actor Depot {
  distributed func store(_ folder: Folder) {}
}
