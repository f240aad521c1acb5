import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
struct A: Codable {
  var x: Int
  var next: A?
}
enum B: Codable {
  case a
  case b(B)
}
struct C: Codable {
  var d: D
}
struct D: Codable {
  var i = 0
  var c: C?
}
struct Holder: Codable { var a: A }
struct W<T: Codable>: Codable { var t: T }
struct E: Codable {
  var w: W<E>?
}
enum F: Codable { case a(G) }
struct G: Codable { var f: F }
distributed actor X { distributed func f(a: Holder, b: B, c: C, e: E, f: F) {} }
