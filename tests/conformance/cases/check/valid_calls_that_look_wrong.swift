import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

@dynamicMemberLookup struct Bag: Codable {
  subscript(dynamicMember name: String) -> Int { 0 }
}

struct Tag: Codable, ExpressibleByStringLiteral {
  init(stringLiteral value: String) {}
}

final class Chain<Element>: Sequence {
  struct Link { let value: Element }
  struct Iterator: IteratorProtocol {
    mutating func next() -> Link? { nil }
  }
  func makeIterator() -> Iterator { Iterator() }
}

extension Array {
  func map<T>(_ change: (Element) async throws -> T) async rethrows -> [T] { [] }
}

distributed actor Desk {
  var spare: Int! = 0
  distributed func file(_ tag: Tag, at shelf: Double? = nil) -> Int { spare }
  distributed func peek(_ bag: Bag) -> Int { bag.anything }
  distributed func make() -> Int { 0 }
  distributed func make() -> String { "" }
  func keep(_ n: Int) { _ = { (m: Int!) in self.keep(m) } }
  func links(_ chain: Chain<Tag>) { for link in chain { print(link.value) } }
  @MainActor func show() {}
}

enum Jam: Error { case paper }

func feed() throws(Jam) {}

func relay(_ desk: Desk, _ step: () throws -> Void) rethrows {
  func again() throws { try step() }
  try again()
  try [desk].forEach { _ in try step() }
  do { try feed() } catch is Jam {}
}

@MainActor extension Desk {
  distributed func redraw() {}
}

@MainActor func refresh(_ desk: Desk) { desk.redraw() }

func work(at desk: Desk, others: [Desk]) async throws {
  _ = try await desk.file("urgent", at: 2)
  let text: String = try await desk.make()
  _ = try await others.map { try await $0.file("x") }
  _ = AsyncStream { try? await desk.file("y") }
  await desk.show()
  print(text, desk.hashValue, desk.unownedExecutor)
  distributed actor Drawer {}
}
