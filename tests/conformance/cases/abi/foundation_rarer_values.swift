import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

distributed actor Desk {
  distributed func place(_ a: Locale.Region, _ b: Locale.Language.Components?) -> Locale.Weekday { .monday }
  distributed func order(_ a: SortOrder?, _ b: ComparisonResult, _ c: NSRange) -> Calendar.Identifier? { nil }
  distributed func style(_ a: Date.FormatStyle, _ b: Duration.TimeFormatStyle) -> ContinuousClock.Duration { .zero }
  distributed func measure(_ a: Measurement<UnitSpeed>, _ b: AffineTransform) -> NSPoint { .zero }
  distributed func change(_ a: CollectionDifference<Int>.Change) -> SIMDMask<SIMD4<Int32>> { .init() }
}
