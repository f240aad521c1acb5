import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
@propertyWrapper struct W { var wrappedValue: Int }
distributed actor A {
  nonisolated var a = 1
  nonisolated(unsafe) var b = 1
  nonisolated(unsafe) let c = 1
  private
  nonisolated
  let d = 1
  nonisolated lazy var e = 1
  @W nonisolated var f = 1
  nonisolated var g = 1 { didSet {} }
  nonisolated static var h = 1
  @MainActor var i = 1
}
extension A {
  nonisolated static let j = 1
}
