import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Crate {}

distributed actor Dock {
    distributed func load(
        _ count: inout Int,
        _ crate: Crate
    ) {}

    distributed func unload(
        _ crate: Crate,
        _ count: inout Int
    ) {}

    distributed func weigh(
        _ grams: Int...,
        into total: inout Int
    ) {}

    distributed func tally(
        _ grams: Int...
    ) -> Crate { Crate() }

    distributed func swap(
        _ first: inout Int,
        _ second: inout Int
    ) {}
}
