import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
protocol P: DistributedActor { var x: Int { get set } }
distributed actor A: P {
  let x = 1
}
distributed actor B: P {
  var x: Int { 1 }
}
