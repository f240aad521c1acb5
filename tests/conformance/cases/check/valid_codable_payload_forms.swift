import Distributed
import Foundation
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
struct Plain {}
@propertyWrapper struct Skipped: Codable { var wrappedValue: Plain { Plain() } }
struct A: Codable { @Skipped var p: Plain; static let s = 1; lazy var l = Plain(); var c: Plain { Plain() } }
struct B: Codable { var p: Plain?; var q = Plain(); let i: Int
  private enum CodingKeys: String, CodingKey { case i = "I" } }
struct C: Codable { var p: Plain
  init(from decoder: any Decoder) throws { p = Plain() }
  func encode(to encoder: any Encoder) throws {} }
struct D<T> { var t: T }
extension D: Codable where T: Codable {}
enum E: Codable { case a(Int), b(Plain)
  enum CodingKeys: CodingKey { case a } }
enum F: Codable { case a(x: Int, p: Plain = Plain())
  enum ACodingKeys: CodingKey { case x } }
struct G: RawRepresentable, Codable { var p = Plain(); var rawValue: Int
  init(rawValue: Int) { self.rawValue = rawValue } }
struct H: Codable { var a: [String: [UUID?]]; var b: Set<Date>; var c: ClosedRange<Int>; var d: Decimal; var e: URL; var f: TimeZone; var g: Duration; var h: IndexPath; var i: Measurement<UnitLength>; var j: Int128; var k: Never?; var l: SIMD2<Float>; var m: CGFloat; var n: Locale; var o: DateComponents; var p: ContiguousArray<Int>; var q: PartialRangeFrom<Int>; var r: Float16 }
indirect enum I: Codable { case leaf, node(I, I) }
protocol Auto: Codable {}
extension Auto { init(from decoder: any Decoder) throws { fatalError() }; func encode(to encoder: any Encoder) throws {} }
struct J: Auto { var p: Plain }
struct K: OptionSet, Codable { let rawValue: UInt8 }
final class L: Codable { var next: L?; weak var back: L? }
struct M: Codable { var p: Plain }
extension M { init(from decoder: Decoder) throws { fatalError() }; func encode(to encoder: Encoder) throws {} }
struct N: Codable { var `default`: Int; var x: Int!
  enum CodingKeys: CodingKey { case `default` } }
struct O: Codable { var a: Int
  struct CodingKeys: CodingKey { var stringValue: String; var intValue: Int?
    init?(stringValue: String) { nil }; init?(intValue: Int) { nil } }
  init(from decoder: Decoder) throws { a = 1 }; func encode(to encoder: Encoder) throws {} }
struct P: Codable { var a: Int
  enum CodingKeys: CodingKey { case b }
  init(from decoder: Decoder) throws { a = 1 }; func encode(to encoder: Encoder) throws {} }
enum Q: String, Codable { case a }
distributed actor X {
  distributed func f(a: A, b: B, c: C, d: D<Int>, e: E, f: F, g: G, h: H, i: I, j: J, k: K, l: L, m: M, n: N, o: O, p: P, q: Q) {}
}
