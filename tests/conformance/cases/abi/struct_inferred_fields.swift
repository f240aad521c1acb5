import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

@propertyWrapper struct Limited<Value: Codable>: Codable {
  var wrappedValue: Value
  var limit: Int8
  init(wrappedValue: Value, _ limit: Int8 = 0) { (self.wrappedValue, self.limit) = (wrappedValue, limit) }
}
@propertyWrapper struct Absent<Value: Codable>: Codable { var wrappedValue: Value? }

struct Wrapped: Codable {
  @Limited(3) var count = 1
  @Absent var flag: Bool?
  @Limited<Int16> var small = 2
}
struct Inferred: Codable {
  var table = [String: Int]()
  var sum = 1 + 2.0
  var largest = Int8.max
  var length = "a".count
  var span = 1...5
  var (isFirst, second) = (true, 1)
  var delay = Duration.seconds(1)
  var text = UUID().uuidString
}
struct Conditional: Codable {
  var always: Bool
  #if DEBUG
  var trace: Int
  #endif
  #if os(Linux)
  var handle: Int16
  #else
  var handle: Int32
  #endif
}

distributed actor Sink {
  distributed func take(_ a: Wrapped, _ b: Inferred, _ c: Conditional) {}
}
