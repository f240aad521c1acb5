import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

protocol Query: Codable { associatedtype Answer: Codable; associatedtype Next: Query }
protocol Stored {}
class Record: Stored, Codable {}

distributed actor Index {
  distributed func marker<Q: Query & Sendable>(_ query: Q) -> [Q.Answer] { [] }
  distributed func second<Q: Query & Hashable>(_ query: Q) -> [Q.Answer] { [] }
  distributed func inherited<Q: Record & Stored & Query>(_ query: Q) -> [Q.Answer] { [] }
  distributed func deep<Q: Query>(_ query: Q) -> Set<Q.Next.Next.Answer> { [] }
  distributed func chained<A: Query, B: Query>(_ a: A, _ b: B) where A.Next == B, B.Answer == Int {}
  distributed func opaque(_ query: some Query, _ tags: [some Codable & Comparable]) {}
}

distributed actor Free<T> {
  distributed func ordered() where T: Comparable {}
}
extension Free where T: Sendable {
  distributed func marked() {}
}
