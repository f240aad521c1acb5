import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Box<Inner: Codable>: Codable {
  var content: Inner
}

distributed actor Depot {
  distributed func echo<Value>(_ value: Value) -> Value where Value: Codable { value }
  distributed func open(_ box: Box<Int>) -> Int { 1 }
}
