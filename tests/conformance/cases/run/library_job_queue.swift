import Distributed

struct Job: Codable, Identifiable, Comparable {
    enum Priority: Int, Codable, Comparable {
        case low, normal, urgent
        static func < (a: Self, b: Self) -> Bool { a.rawValue < b.rawValue }
    }
    let id: String
    var priority: Priority
    var cost: Duration
    var attempts = 0
    static func < (a: Job, b: Job) -> Bool {
        (b.priority, a.cost, a.id) < (a.priority, b.cost, b.id)
    }
}

distributed actor Dispatcher {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var waiting: [Job] = []
    var dead = Set<Job.ID>()

    distributed func submit(_ id: String, priority: Job.Priority, seconds: Double) -> Int {
        waiting.append(Job(id: id, priority: priority, cost: .seconds(seconds)))
        waiting.sort()
        return waiting.firstIndex { $0.id == id }!
    }

    distributed func plan(workers: Int) -> [String] {
        var lanes = Array(repeating: (busy: Duration.zero, jobs: [String]()), count: workers)
        for job in waiting {
            let idle = lanes.enumerated().min { $0.element.busy < $1.element.busy }!.offset
            lanes[idle].busy += job.cost
            lanes[idle].jobs.append(job.id)
        }
        let longest = lanes.map(\.busy).max()!
        return lanes.map { "\($0.jobs) \($0.busy) \(Int($0.busy / longest * 100))%" }
    }

    distributed func fail(_ id: String) -> Job? {
        guard let index = waiting.firstIndex(where: { $0.id == id }) else { return nil }
        var job = waiting.remove(at: index)
        job.attempts += 1
        job.priority = Job.Priority(rawValue: job.priority.rawValue - 1) ?? .low
        job.cost *= 2
        if job.attempts >= 2 {
            dead.insert(id)
        } else {
            waiting.insert(job, at: waiting.firstIndex { job < $0 } ?? waiting.endIndex)
        }
        return job
    }
}
