import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

func whenDone(_ work: @escaping @Sendable () -> Void) {}
func later(_ work: @escaping () -> Void) {}

distributed actor Tally {
  var count = 0
  var marks: [Int] = []
  func bump() { count += 1 }

  func schedule() async {
    later { self.count += 1 }
    later { [weak self] in self?.count += 1 }
    whenDone { _ = self.count }
    whenDone { self.bump() }
    Task { [unowned self] in count += 1 }
    Task { [me = self] in me.count += 1 }
    Task.detached { _ = await self.count }
    Task.detached { self.count = 0 }
    Task.detached { await self.marks.append(1) }
    async let total = count
    _ = await total
    @Sendable func aside() async { bump() }
  }

  func compare(with other: isolated Tally) -> Bool {
    other.count
      == count
  }
}

func drain(_ tally: isolated Tally) {
  Task { tally.count = 0 }
  Task { [tally] in tally.count = 0 }
  Task.detached { await tally.bump() }
}

func peek(_ tally: Tally) -> Int { tally.assumeIsolated { $0.count + tally.count } }

func reset(_ tally: Tally) async {
  await drain(tally)
  await tally.whenLocal { drain($0) }
  await tally.whenLocal { __secretlyKnownToBeLocal in
    Task.detached { await __secretlyKnownToBeLocal.bump() }
  }
}
