import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Flags: Codable { var a, b, c, d, e: Bool }
struct Mixed: Codable { var a: Float; var b: Int8; var c: Float16; var d: Bool }
struct Four: Codable { var a, b, c, d: Float }
struct Five: Codable { var a, b, c, d, e: Float }
struct Shifted: Codable { var a: Int8; var id: UUID }
struct Tagged: Codable { var a: Int32; var b: Int8?; var c: Int32? }
struct Wide: Codable { var a, b: Int128; var c: Bool }

distributed actor Desk {
  distributed func merged(_ a: Flags, _ b: Shifted, _ c: Tagged) -> Mixed { fatalError() }
  distributed func large(_ a: Four, _ b: Five, _ c: Wide) -> Five { b }
  distributed func vectors(_ a: SIMD2<Float>, _ b: SIMD3<Double>, _ c: SIMD4<Int8>) -> SIMD4<Float>? { nil }
}
