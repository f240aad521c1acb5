import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
public protocol Open: DistributedActor { distributed func a() }
protocol Closed: DistributedActor { distributed func b() }
private protocol Hidden { func c() async throws }
public distributed actor A: Open, Closed, Hidden {
  public typealias ActorSystem = LocalTestingDistributedActorSystem
  distributed func b() {}
  fileprivate distributed func c() {}
}
public extension A { distributed func a() {} }
distributed actor B: Open { distributed func a() {} }
private distributed actor C: Open, Closed { fileprivate distributed func a() {} }
private extension C { distributed func b() {} }
enum Outer { public distributed actor D: Open { distributed func a() {} } }
public protocol Sized { var size: Int { get async throws } }
public distributed actor E: Sized, CustomStringConvertible {
  public typealias ActorSystem = LocalTestingDistributedActorSystem
  public distributed var size: Int { 1 }
  nonisolated public var description: String { "" }
}
