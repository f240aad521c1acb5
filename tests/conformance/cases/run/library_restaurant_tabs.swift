import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

enum Course: Int, Codable, CaseIterable, Comparable { case starter = 1, main, dessert, drink = 10
    static func < (a: Course, b: Course) -> Bool { a.rawValue < b.rawValue }
}
struct Dish: Codable, Hashable { let name: String; let course: Course; let cents: Int }
struct Tab: Codable {
    var guests: Int
    var orders: [Dish] = []
    var total: Int { orders.reduce(0) { $0 + $1.cents } }
}
enum TabError: Error { case noTable(Int), occupied(table: Int, guests: Int) }

func money(_ cents: Int) -> String { "\(cents < 0 ? "-" : "")€\(abs(cents) / 100).\(String(format: "%02d", abs(cents) % 100))" }

distributed actor Restaurant {
    var tabs: [Int: Tab] = [:]

    distributed func seat(_ guests: Int, at table: Int) throws {
        if let tab = tabs[table] { throw TabError.occupied(table: table, guests: tab.guests) }
        tabs[table] = Tab(guests: guests)
    }

    distributed func order(_ dishes: [Dish], for table: Int) throws -> Int {
        guard tabs[table]?.orders.append(contentsOf: dishes) != nil else { throw TabError.noTable(table) }
        return tabs[table]!.total
    }

    distributed func settle(_ table: Int, tip: Double) throws -> [Int] {
        guard let tab = tabs.removeValue(forKey: table) else { throw TabError.noTable(table) }
        for course in Course.allCases {
            let counted = Dictionary(tab.orders.filter { $0.course == course }.map { ($0, 1) }, uniquingKeysWith: +)
            guard !counted.isEmpty else { continue }
            print("— \(String(describing: course).capitalized) —")
            for (dish, count) in counted.sorted(by: { $0.key.name < $1.key.name }) {
                let left = "\(count)× \(dish.name)", right = money(dish.cents * count)
                print(left, right, separator: String(repeating: ".", count: max(1, 24 - left.count - right.count)))
            }
        }
        let (share, extra) = Int((Double(tab.total) * (1 + tip)).rounded()).quotientAndRemainder(dividingBy: tab.guests)
        return (0..<tab.guests).map { share + ($0 < extra ? 1 : 0) }
    }
}
