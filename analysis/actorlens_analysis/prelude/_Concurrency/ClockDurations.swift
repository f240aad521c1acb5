// What the clocks measure in.

extension ContinuousClock {
    typealias Duration = Swift.Duration
}

extension SuspendingClock {
    typealias Duration = Swift.Duration
}
