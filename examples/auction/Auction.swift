import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Lot: Codable {
    var name: String
    var reserve: Int
}

struct Bid: Codable {
    var bidder: String
    var amount: Int
}

distributed actor Bidder {
    let name: String
    var budget: Int

    init(name: String, budget: Int, actorSystem: ActorSystem) {
        self.actorSystem = actorSystem
        self.name = name
        self.budget = budget
    }

    distributed func bid(on lot: Lot) -> Bid? {
        budget < lot.reserve ? nil : Bid(bidder: name, amount: (lot.reserve + budget) / 2)
    }

    distributed func pay(_ amount: Int) { budget -= amount }
}

distributed actor Auctioneer {
    lazy var bidders = [
        Bidder(name: "north", budget: 120, actorSystem: actorSystem),
        Bidder(name: "south", budget: 200, actorSystem: actorSystem),
    ]

    /// Asks all bidders at once. One that cannot be reached is left out.
    distributed func sell(_ lot: Lot) async throws -> Bid? {
        let offers = await withTaskGroup(of: (Bidder, Bid?).self) { group in
            for bidder in bidders {
                group.addTask { (bidder, try? await bidder.bid(on: lot)) }
            }
            var offers: [(bidder: Bidder, bid: Bid)] = []
            for await case let (bidder, bid?) in group { offers.append((bidder, bid)) }
            return offers
        }
        guard let best = offers.max(by: { $0.bid.amount < $1.bid.amount }) else { return nil }
        try await best.bidder.pay(best.bid.amount)
        return best.bid
    }
}

@main
enum Sale {
    static func main() async throws {
        let auctioneer = Auctioneer(actorSystem: LocalTestingDistributedActorSystem())
        for lot in [Lot(name: "clock", reserve: 100), Lot(name: "globe", reserve: 90)] {
            let sold = try await auctioneer.sell(lot)
            print("\(lot.name):", sold.map { "\($0.bidder) pays \($0.amount)" } ?? "not sold")
        }
    }
}
