import Distributed
import Foundation
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
struct Failure: Error {}
@propertyWrapper struct Kept { var wrappedValue: Int = 0 }
func stop() -> Never { fatalError() }
distributed actor Node {
  let name: String
  var peer: Node?
  weak var parent: Node?
  var pair: (Int?, Int?)
  var size: (Int, Int)
  @Kept var kept: Int
  lazy var late = 3
  var point: [Int] { didSet {} }
  init(a: Int, system: ActorSystem) throws {
    if a > 0 { actorSystem = system } else if a < 0 { throw Failure() } else { stop() }
    switch a {
    case 1: name = "one"
    case 2: fallthrough
    default: name = "more"
    }
    size.0 = 1
    size.1 = 2
    point = [a]
    point.append(1)
    print(id, name, self)
  }
  init?(b: Int?, system: ActorSystem) {
    guard let b else { return nil }
    (self.actorSystem, self.name) = (system, "\(b)")
    size = (0, 0)
    do { point = try Self.load() } catch { point = [] }
  }
  init(c: Int, actorSystem: ActorSystem) async {
    defer { print("done") }
    self.actorSystem = actorSystem
    let id = c
    name = "\(id) \(type(of: self)) \(self.id)"
    size = (0, 0)
    repeat { point = [] } while false
    Task { try await self.ping() }
  }
  init(d: Int, actorSystem: ActorSystem) {
    #if os(Linux)
    self.actorSystem = actorSystem
    #else
    fatalError()
    #endif
    name = if d > 0 { "a" } else { "b" }
    size = (0, 0)
    while true { point = []; break }
  }
  init(e: Int) { exit(1) }
  init(f: Int) { preconditionFailure("no") }
  init(g: Int) async throws { try self.init(a: g, system: .init()) }
  init(h: Int, system: ActorSystem) {
    name = NSString(string: "a").lowercased
    size = (0, 0)
    point = []
    found: do {
      if h > 0 { actorSystem = system; break found }
      actorSystem = .init()
    }
    _ = self.actorSystem
  }
  static func load() throws -> [Int] { [] }
  distributed func ping() {}
}
