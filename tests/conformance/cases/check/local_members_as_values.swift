import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

distributed actor Lamp {
  let watts = 40
  distributed var isOn: Bool { true }
  nonisolated var label: String { "lamp" }
  distributed func dim(to level: Int) {}
  func flicker() {}

  func rehearse() {
    [1, 2].forEach(dim)
    _ = \Lamp.watts
  }
}

func survey(_ lamps: [Lamp], _ lamp: Lamp) async throws {
  _ = lamps.map(\.watts)
  _ = lamps.map(\.isOn)
  _ = lamps.map(\.label)
  _ = lamp[keyPath: \.watts]
  let path: KeyPath<Lamp, Int> = \.watts
  [1, 2].forEach(lamp.dim)
  _ = Lamp.flicker
  try await lamp.dim(to:)(3)
  lamp.isOn = false
  print(path)
}
