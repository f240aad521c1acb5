import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
protocol P { func a() }
extension P { func a() {} }
distributed actor A: P {
  func a() {}
}
distributed actor B: P {
  func a() async {}
}
distributed actor C: @preconcurrency P {
  func a() {}
}
distributed actor D: @preconcurrency P {
  distributed func a() {}
}
@preconcurrency protocol Q { func a() }
distributed actor E: Q {
  func a() {}
}
distributed actor F: P {
  func a(x: Int = 1) {}
}
distributed actor G: P {
  private func a() {}
}
