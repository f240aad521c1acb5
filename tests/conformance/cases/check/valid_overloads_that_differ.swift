import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
distributed actor A<T: Codable & Sendable> {
  distributed func a(x: Int) {}
  distributed func a(y: Int) {}
  distributed func a(x: Int?) {}
  distributed func a(x: Int) -> Int { 1 }
  distributed func a(x: T) {}
  static func a(x: Int) {}
  func a(x: inout Int) {}
  func a(x: Int...) {}
  distributed func a(x: [Int]) {}
  distributed var b: Int { 1 }
  static var b: Int { 1 }
  distributed func b(x: Int) {}
  distributed func c() {}
  func c<U>() -> U { fatalError() }
}
extension A where T == Int { distributed func d() {} }
extension A where T == String { distributed func d() {} }
