import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

enum Size: Codable { case small, large }

distributed actor Cafe {
  distributed func order(cups: Int, name: String) {}
  distributed func pour(_ size: Size, hot: Bool = true) {}
  distributed func tip(_ cents: Int) {}
  distributed func tip(_ note: String) {}
  distributed var queue: Int { 0 }
}

func visit(_ cafe: Cafe, spare: Cafe?, cups: Int?) async throws {
  try await cafe
    .order(
      cups: 1,
      for: "Ada"
    )
  try await cafe.order(
    name: "Ada",
    cups: 1
  )
  try await cafe.order(
    cups: 1
  )
  try await cafe.order(
    cups: 1,
    name: "Ada",
    hot: true
  )
  try await cafe.order(
    cups: "one",
    name: 1
  )
  try await cafe.order(cups: cups, name: "Ada")
  try await cafe.pour(.medium)
  try await cafe.pour(.small, hot: false)
  try await cafe.tip(true)
  try await cafe.refund()
  try await spare.tip(1)
  _ = try await cafe.queue()
  let name: String =
    try await cafe
    .queue
  _ = Cafe()
  let next: Cafe = .init()
  _ = try Cafe.resolve(id: cafe.id, system: cafe.actorSystem)
  print(name, next)
}
