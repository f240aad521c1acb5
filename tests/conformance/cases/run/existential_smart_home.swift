import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

protocol Device: AnyObject { var id: String { get }; var watts: Double { get } }
protocol Switchable: Device { var isOn: Bool { get set } }
protocol Dimmable: Switchable { var level: Float { get set } }
protocol Sensor: Device { associatedtype Reading: Comparable & CustomStringConvertible; var readings: [Reading] { get } }
protocol HomeDelegate: AnyObject { func changed(_ device: any Device) }

extension Device { var watts: Double { 0.5 } }
extension Dimmable { var watts: Double { isOn ? Double(level) * 40 : 0 } }
extension Sensor { var peak: String { readings.max()?.description ?? "-" } }

final class Lamp: Dimmable {
    let id: String
    weak var delegate: (any HomeDelegate)?
    var isOn = false { didSet { delegate?.changed(self) } }
    var level: Float = 1
    init(_ id: String, delegate: HomeDelegate?) { self.id = id; self.delegate = delegate }
}
final class Plug: Switchable { let id = "plug"; var isOn = true }
final class Meter<Reading: Comparable & CustomStringConvertible>: Sensor {
    let id: String
    var readings: [Reading]
    init(_ id: String, _ readings: Reading...) { (self.id, self.readings) = (id, readings) }
}
final class Printer: HomeDelegate { func changed(_ device: any Device) { print(device.id, device.watts) } }
enum HomeError: Error { case noSuch(String), cannot(String, needs: Any.Type) }

distributed actor Home {
    var printer: Printer? = Printer()
    lazy var devices: [any Device] = [Lamp("desk", delegate: printer), Plug(), Meter("heat", 19.5, 21), Meter("door", "closed", "open")]

    private func device<Kind>(_ id: String, as _: Kind.Type) throws -> Kind {
        guard let found = devices.first(where: { $0.id == id }) else { throw HomeError.noSuch(id) }
        guard let fit = found as? Kind else { throw HomeError.cannot(id, needs: type(of: found)) }
        return fit
    }

    distributed func dim(_ id: String, to level: Float) throws -> Double {
        let lamp = try device(id, as: (any Dimmable).self)
        lamp.level = level
        lamp.isOn = level > 0
        return devices.map(\.watts).reduce(0, +)
    }

    distributed func leave() -> [String] {
        printer = nil
        for case let each as any Switchable in devices { each.isOn = false }
        return devices.map { ($0 as? any Sensor)?.peak ?? "\($0.watts)" }
    }
}
