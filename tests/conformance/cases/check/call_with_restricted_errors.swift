import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

enum Fault: Error { case stalled }

distributed actor Crane {
  distributed func lift() {}
  distributed func isFree() -> Bool { true }
}

func typed(_ crane: Crane) async throws(Fault) {
  try await crane.lift()
  do {
    try await crane.lift()
  } catch Fault.stalled {
    print("stalled")
  }
  do { try await crane.lift() } catch { throw .stalled }
}

func passingOn(_ crane: Crane, _ work: () throws -> Void) async rethrows {
  try await crane.lift()
  do { try work() } catch { try await crane.lift() }
}

func catching(_ crane: Crane) async {
  do { try await crane.lift() } catch is any Error {}
  do { try await crane.lift() } catch (let error) { print(error) }
  do { try await crane.lift() } catch let error where error is Fault {}
  do throws(Fault) { try await crane.lift() } catch {}
}

func guarded(_ crane: Crane) async throws {
  do { throw Fault.stalled } catch where try await crane.isFree() {}
  for _ in 1...3 where try crane.isFree() {}
  _ = 1 == 1 ? try await crane.isFree() : false
  _ = true == try await crane.isFree()
}
