import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
protocol Named { var name: String { get }; func greet(_ x: Int) -> String; func wave() }
extension Named { func greet(_ x: Int) -> String { "" }; func wave() {} }
extension Named where Self: DistributedActor { var name: String { "\(id)" } }
distributed actor A: Named {
  func greet(_ x: String) -> String { x }
  distributed func wave() async {}
}
distributed actor B: Named, CustomStringConvertible, Comparable, Sendable, Identifiable {
  var name: Int { 1 }
  func description(verbose: Bool) -> String { "" }
  func hash(of x: Int) -> Int { x }
  static func < (a: B, b: B) -> Bool { true }
}
extension B { nonisolated var description: String { "" } }
protocol Drawn { @MainActor func draw() async throws }
distributed actor C: Drawn { @MainActor func draw() {} }
protocol Shown { func show() async }
distributed actor D {}
@MainActor extension D: Shown { func show() {} }
