import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
distributed actor A {
  distributed var a: Int { get { 1 } _modify { var x = 1; yield &x } }
  distributed var b: Int { didSet {} }
  distributed let c: Int
  init() { fatalError() }
}
