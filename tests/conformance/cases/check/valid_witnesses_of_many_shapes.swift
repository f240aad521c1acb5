import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
protocol Store: DistributedActor where ActorSystem == LocalTestingDistributedActorSystem {
  associatedtype Key: Codable & Hashable & Sendable
  associatedtype Value: Codable & Sendable = Int
  associatedtype Keys: Sequence where Keys.Element == Key
  static var kind: String { get }
  init(actorSystem: ActorSystem)
  distributed func read(_ key: Key) async throws -> Value?
  distributed func write<T: Codable & Sendable>(_ value: T, times: Int)
  distributed func twin() -> Int
  distributed func twin(of other: Int) -> Int
  distributed func pick(_ x: Int)
  distributed func pick(_ x: String)
  nonisolated func keys() -> Keys
  func local(_ body: @Sendable () throws -> Void) throws
  nonisolated subscript(index: Int) -> Int { get }
  func pair(_ x: (a: Int, b: Int))
  func many(_ x: Int...)
  nonisolated func same(as other: Self) -> Bool
  static func + (a: Self, b: Self) -> Int
}
typealias Count = Int
distributed actor Table: Store {
  init(actorSystem: LocalTestingDistributedActorSystem) { self.actorSystem = actorSystem }
  static let kind = "table"
  distributed func read(_ key: String) -> Int? { nil }
  distributed func write(_ value: some Codable, times: Count = 1) {}
  distributed func twin() -> Int { 1 }
  distributed func twin(of other: Int) -> Int { 1 }
  distributed func pick(_ x: Int) {}
  distributed func pick(_ x: String) {}
  nonisolated func keys() -> [String] { [] }
  func local(_ body: @Sendable () throws -> Void) rethrows {}
  nonisolated subscript(index: Int) -> Int { 1 }
  func pair(_ x: (a: Int, b: Int)) {}
  func many(_ x: Int...) {}
  nonisolated func same(as other: Table) -> Bool { true }
}
func + (a: Table, b: Table) -> Int { 1 }
