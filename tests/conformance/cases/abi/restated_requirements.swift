import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

protocol Source { associatedtype Item }
protocol Feed { associatedtype Item }

distributed actor Relay<T: Source> where T.Item: Codable {
  distributed func both(_ items: [T.Item]) where T: Feed {}
}
extension Relay where T: Feed {
  distributed func fed(_ item: T.Item) {}
}
