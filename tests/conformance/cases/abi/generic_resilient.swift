import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Addressed<Body: Codable>: Codable { var sender: LocalTestingActorID; var bodies: [Body] }

distributed actor Post {
  distributed func fixed(urgent: Bool, _ letter: Addressed<Int>, stamps: Int8) {}
  distributed func any<Body: Codable>(urgent: Bool, _ letter: Addressed<Body>, stamps: Int8) {}
}
