import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

protocol Sent: Codable, Sendable {}
extension Sent {
  init(from decoder: any Decoder) throws { fatalError() }
  func encode(to encoder: any Encoder) throws {}
}

enum Impossible: Sent { case a(Never), b(Int) }
enum Hollow: Sent { case a(Void), b(Void), c }
enum Padded: Sent { case a(Int8, Int64), b(Int16, Int64), c(Int32, Int64) }
enum Calls: Sent { case a(() -> Void), b(() -> Int) }
enum Failures: Sent { case a(any Error), b(any Error) }
enum Lone: Sent { case a(Float, Float) }
enum Objects<T: AnyObject>: Sent { case a(T), b(T), c }
enum Arrays<T>: Sent { case a([T]), b(Desk) }
enum Retired: Sent {
  case a
  @available(*, unavailable) case b(Int)
}
struct Outer<T> {}
extension Outer where T == Bool { enum Fixed: Sent { case a(T), b(T) } }
@_alignment(8) struct Marker: Sent {}
struct Marked: Sent { var a: Int8; var marker: Marker; var b: Int8 }

distributed actor Desk {
  distributed func empty(_ a: Impossible, _ b: Hollow, _ c: Retired) -> Lone { fatalError() }
  distributed func spare(_ a: Padded, _ b: Calls, _ c: Failures) -> Outer<Bool>.Fixed { fatalError() }
  distributed func objects(_ a: Objects<Desk>, _ b: Arrays<Int>) -> Objects<Desk>? { nil }
  distributed func aligned(_ a: Int8, _ b: Marked, _ c: Marker?) {}
}
