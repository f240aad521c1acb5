import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Box<Content: Codable>: Codable {
  var content: Content
}

distributed actor Depot {
  distributed func echo<T: Codable>(_ value: T) -> T { value }
  distributed func open(_ box: Box<Int>) -> Int { 1 }
}
