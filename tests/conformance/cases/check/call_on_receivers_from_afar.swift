import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

distributed actor Node {
  distributed func ping() {}
}

@propertyWrapper struct Pinned<Value> {
  var wrappedValue: Value
  var projectedValue: [Value] { [wrappedValue] }
}

class Rack {
  func first() -> Node { Node(actorSystem: LocalTestingDistributedActorSystem()) }
}

final class Cabinet: Rack {
  func check() async throws { await super.first().ping() }
}

struct Key<Guest> {}

extension Key {
  static var nodes: Key<Node> { Key<Node>() }
}

func guests<Guest>(_ key: Key<Guest>) -> AsyncStream<Guest> { AsyncStream { $0.finish() } }

struct Mesh {
  @Pinned var hub: Node

  func check() async throws {
    await $hub[0].ping()
    await _hub.wrappedValue.ping()
    for await node in guests(.nodes).prefix(2) { await node.ping() }
    for await node in guests(.nodes).map({ [$0] }) { await node[0].ping() }
  }
}
