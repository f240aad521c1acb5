import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
class S {
  distributed var x: Int { get { 1 } set {} }
  distributed static var y: Int { 1 }
}
