import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

enum Size: Int, Codable { case small = 1, large = 5 }
indirect enum Route: Codable { case here, via(town: String, Route) }
struct Stamp: Codable {
    init(from decoder: any Decoder) throws {}
    func encode(to encoder: any Encoder) throws {}
}
struct Parcel: Codable {
    let version = 1
    var size: Size
    var note: String?
    var weights: [String: [Double?]]
    var window: Range<Date>
    var stamp: Stamp

    enum CodingKeys: String, CodingKey { case version, size = "s", note, weights, window, stamp }
}

@Resolvable
protocol Counter: DistributedActor where ActorSystem == LocalTestingDistributedActorSystem {
    distributed func open()
}

distributed actor Post: Counter {
    distributed var queue: Int { 0 }
    distributed func open() {}
    distributed func send(_ parcel: Parcel, by route: Route, from: Post) -> UUID? { nil }
    distributed func echo<T: Codable & Sendable>(_ values: [T]) -> T? { values.first }
}
