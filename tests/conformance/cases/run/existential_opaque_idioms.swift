import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

func halves() -> some Collection<Double> { [1, 2] }
func bytes() -> some Sequence<UInt8> { (1...2).map { $0 * 100 } }
func erased() -> any Collection<Float> { [1, 3] }
final class Pairs { let (low, high) = (1, 2.5); let (stream, input) = AsyncStream.makeStream(of: Int.self); static let (a, (b, _)) = ("a", (2, 3)) }
struct Even { let n: Int; init?(_ n: Int) { if n % 2 == 1 { return nil }; self.n = n }; init?(forced n: Int) { self.init(n)! } }

distributed actor Idioms {
    distributed func case1() async throws { print(halves().map { $0 / 4 }, type(of: halves()), Array(bytes()), erased().first! / 2) }
    distributed func case2() async throws { let x: some Collection<Int8> = [1]; let y: some BinaryInteger = 3; print(type(of: x), type(of: y)) }
    distributed func case3() async throws { let p = Pairs(); p.input.yield(4); p.input.finish(); for await n in p.stream { print(n, p.low, p.high, Pairs.a, Pairs.b) } }
    distributed func case4() async throws { let scheme: String? = nil; print(["a", "b"].contains(scheme), [1, 2].contains(Int("2")), ["<": 1][Character("<")] as Any) }
    distributed func case5() async throws { print(ArraySlice(1...3), ArraySlice(repeating: "a", count: 2), [1] + repeatElement(nil, count: 1)) }
    distributed func case6() async throws { func name<T>(_ value: T) -> String { "\(T.self)" }; let any: Any = 1.5; print(name(any), _openExistential(any, do: name)) }
    distributed func case7() async throws { print(Even(forced: 2)!.n); _ = Even(forced: 1) }
}
