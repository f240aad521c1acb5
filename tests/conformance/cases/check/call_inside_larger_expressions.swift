import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

distributed actor Meter {
    distributed func read() -> Int { 0 }
    distributed func history() -> [Int] { [] }
    distributed var unit: String { "kWh" }
}

func show(_ a: Int, _ b: Int) {}

func survey(_ meter: Meter, spare: Meter?) async throws {
    try show(
        1,
        meter.read()
    )
    await show(
        1,
        meter.read()
    )
    var total = 0
    total =
        try meter.read()
    total +=
        try meter.read()
    let both = [
        1,
        try meter.read(),
    ]
    for value in try meter.history() { total += value }
    switch await meter.unit {
    case "kWh": break
    default: break
    }
    if let value = try spare?.read() { total += value }
    let text = """
        first
        \(try meter.read())
        """
    let choice = total > 0
        ? 1
        : try meter.read()
    _ = await meter.read() as Int?
    _ = try
        meter.read() + 1
    print(both, text, choice)
}
