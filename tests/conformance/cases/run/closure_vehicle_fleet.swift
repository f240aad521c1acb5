import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

class Vehicle: CustomStringConvertible {
    class var wheels: Int { 4 }
    let plate: String
    var fuel: Double { didSet { if fuel < 5, oldValue >= 5 { onLow(self) } } }
    var onLow: (Vehicle) -> Void = { print($0.plate, "is low") }
    var use: Double { 0.1 }
    required init?(plate: String) {
        guard plate.count >= 3 else { return nil }
        self.plate = plate
        fuel = 20
    }
    convenience init() { self.init(plate: "SPARE")! }
    func drive(_ distance: Double) { fuel -= distance * use }
    var description: String { "\(type(of: self))(\(plate), \(Self.wheels), \(fuel))" }
    deinit { print("scrapped", plate) }
}

class Truck: Vehicle {
    override class var wheels: Int { super.wheels + 2 }
    var load = 0.0
    weak var towing: Vehicle?
    override var use: Double { super.use * (2 + load + (towing == nil ? 0 : 1)) }
    override var fuel: Double { willSet { print("truck uses", fuel - newValue) } }
}

final class Bike: Vehicle {
    override static var wheels: Int { 2 }
    required init?(plate: String) { super.init(plate: plate.lowercased()); onLow = { _ in } }
    override func drive(_ distance: Double) {}
}

distributed actor Fleet {
    var vehicles: [Vehicle] = []

    distributed func buy(_ kind: String, plate: String) -> String? {
        let kinds: [String: Vehicle.Type] = ["truck": Truck.self, "bike": Bike.self]
        guard let vehicle = kinds[kind, default: Vehicle.self].init(plate: plate) else { return nil }
        (vehicle as? Truck)?.towing = vehicles.last
        vehicles.append(vehicle)
        return vehicle.description
    }

    distributed func drive(_ distance: Double) -> String { vehicles.forEach { $0.drive(distance) }; return "\(vehicles)" }
    distributed func replace(_ index: Int) { vehicles[index] = Bike() }
}
