import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Bid: Codable, Hashable { let bidder: String; let price: UInt; let units: UInt; let placed: Date }
struct Award: Codable { let bidder: String; let units: UInt; let pays: UInt }
enum AuctionError: Error, CustomStringConvertible {
    case closed, belowReserve(UInt), overflow
    var description: String {
        if case .belowReserve(let reserve) = self { return "bid at least \(reserve)" }
        return self == .closed ? "closed" : "too large"
    }
}
extension AuctionError: Equatable {}

distributed actor House {
    let reserve: UInt = 10
    var bids: Set<Bid> = []
    var isOpen = true

    distributed func place(_ bid: Bid) throws -> Int {
        guard isOpen else { throw AuctionError.closed }
        guard bid.price >= reserve else { throw AuctionError.belowReserve(reserve) }
        guard !bid.price.multipliedReportingOverflow(by: bid.units).overflow else { throw AuctionError.overflow }
        if let earlier = bids.first(where: { $0.bidder == bid.bidder }) { bids.remove(earlier) }
        bids.insert(bid)
        return bids.filter { $0.price > bid.price }.count + 1
    }

    distributed func close(supply: UInt) -> [Award] {
        isOpen = false
        var left = supply
        var ranked = bids.sorted { $0.price == $1.price ? $0.placed < $1.placed : $0.price > $1.price }[...]
        var winners: [(Bid, UInt)] = []
        while left > 0, let bid = ranked.popFirst() {
            winners.append((bid, min(left, bid.units)))
            left -= winners.last!.1
        }
        let clearing = ranked.first?.price ?? reserve
        print("clears at \(clearing), \(ranked.count) lost:", ranked.map(\.bidder).joined(separator: ", "), terminator: ".\n")
        return winners.map { bid, units in Award(bidder: bid.bidder, units: units, pays: units * clearing) }
    }

    distributed func discount(_ amount: UInt) -> UInt { reserve - amount }
}
