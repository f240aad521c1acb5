import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
protocol P {}
extension P {
  distributed func f() {}
}
protocol Q where Self: DistributedActor { distributed func g() }
extension DistributedActor { distributed func h() {} }
