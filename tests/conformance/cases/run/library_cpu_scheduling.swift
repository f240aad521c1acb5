import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Job: Codable { let name: String; let arrives: Int; var needs: Int; let nice: Int8 }
enum Policy: Codable { case inOrder, shortestFirst, roundRobin(slice: Int), weighted }
struct Outcome: Codable { var chart = ""; var waits: [String: Int] = [:]; var average: Float = 0; var switches: UInt = 0 }

distributed actor Kernel {
    distributed func run(_ jobs: [Job], policy: Policy) -> Outcome {
        var future = jobs.sorted { $0.arrives > $1.arrives }, ready: [Job] = []
        var used: [String: Double] = [:], outcome = Outcome(), time = 0
        func admit() { while let next = future.last, next.arrives <= time { ready.append(future.removeLast()) } }

        while !(future.isEmpty && ready.isEmpty) {
            admit()
            guard !ready.isEmpty else { outcome.chart += "_"; time += 1; continue }
            let index: Int, slice: Int
            switch policy {
            case .inOrder: (index, slice) = (0, .max)
            case .shortestFirst: index = ready.enumerated().min { $0.element.needs < $1.element.needs }!.offset; slice = 1
            case .roundRobin(let length): (index, slice) = (ready.startIndex, length)
            case .weighted:
                let loads = ready.map { used[$0.name] ?? 0 }
                (index, slice) = (loads.firstIndex(of: loads.min()!)!, 1)
            }
            var job = ready.remove(at: index)
            let length = min(slice, job.needs)
            if let last = outcome.chart.last, last != job.name.first { outcome.switches += 1 }
            outcome.chart.append(contentsOf: repeatElement(job.name.first!, count: length))
            used[job.name, default: 0] += Double(length) * pow(1.25, Double(job.nice))
            job.needs -= length
            time += length
            admit()
            if job.needs > 0 { ready.append(job) } else { outcome.waits[job.name] = time - job.arrives - jobs.first { $0.name == job.name }!.needs }
        }
        outcome.average = Float(outcome.waits.values.reduce(0, +)) / Float(jobs.count)
        return outcome
    }
}
