import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

final class Timers {
    struct Handle { let cancel: () -> Bool }
    private var due: [(id: Int, at: Int, action: (Int) -> Void)] = []
    private var lastID = 0
    private(set) var now = 0

    @discardableResult func after(_ delay: Int, _ action: @escaping (_ now: Int) -> Void) -> Handle {
        lastID += 1
        due.insert((lastID, now + delay, action), at: due.firstIndex { $0.at > now + delay } ?? due.count)
        return Handle { [weak self, id = lastID] in
            guard let index = self?.due.firstIndex(where: { $0.id == id }) else { return false }
            self?.due.remove(at: index)
            return true
        }
    }

    func every(_ period: Int, while goesOn: @escaping () -> Bool) {
        after(period) { [unowned self] _ in if goesOn() { every(period, while: goesOn) } }
    }

    func run(until end: Int) {
        while let next = due.first, next.at <= end {
            due.removeFirst()
            now = next.at
            next.action(now)
        }
        now = end
    }
}

final class Witness { let name: String; init(_ name: String) { self.name = name }; deinit { print("released", name) } }

distributed actor Alarms {
    let timers = Timers()
    var handles: [String: Timers.Handle] = [:]

    distributed func set(_ name: String, in delay: Int) {
        let witness = Witness(name)
        handles.updateValue(timers.after(delay) { print($0, "ring", witness.name) }, forKey: name).map { _ = $0.cancel() }
    }

    distributed func countdown(from start: Int) {
        var left = start
        timers.every(2) { print("left", left); left -= 1; return left > 0 }
    }

    distributed func cancel(_ name: String) -> Bool { handles.removeValue(forKey: name)?.cancel() ?? false }
    distributed func wait(_ time: Int) -> Int { timers.run(until: timers.now + time); return timers.now }
}
