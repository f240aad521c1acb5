import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
protocol P: DistributedActor where ActorSystem == LocalTestingDistributedActorSystem {
  distributed func a(x: Int)
  distributed func b()
}
distributed actor A: P {
  distributed func b() {}
}
distributed actor B:
   P {
  distributed func a(x: String) {}
  distributed func b() {}
}
distributed actor C: P {
  distributed func a(x: Int) {}
  distributed func b() async {}
}
distributed actor D: P {
  distributed func a(x: Int) {}
  distributed func b() throws {}
}
distributed actor E: P {
  distributed func a(y: Int) {}
  distributed func b() {}
}
distributed actor F {}
extension
  F: P {
}
distributed actor G: P {
  private distributed func a(x: Int) {}
  distributed func b() {}
}
