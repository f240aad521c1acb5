import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

distributed actor Sensor {
    distributed func read() -> Int { 1 }
    distributed var limit: Int { 1 }
}

func compare(_ sensor: Sensor) async throws {
    switch try await sensor.read() {
    case await sensor.limit: break
    default: break
    }
}
