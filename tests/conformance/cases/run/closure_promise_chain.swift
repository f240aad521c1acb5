import Distributed

enum Failure: Error, Equatable { case negative(Int), timeout }

class Future<Value> {
    fileprivate var result: Result<Value, Error>? {
        didSet { result.map(report) }
    }
    private var callbacks = [(Result<Value, Error>) -> Void]()

    func observe(_ callback: @escaping (Result<Value, Error>) -> Void) {
        if let result { return callback(result) }
        callbacks.append(callback)
    }

    private func report(_ result: Result<Value, Error>) {
        callbacks.forEach { $0(result) }
        callbacks = []
    }

    func chained<T>(_ next: @escaping (Value) throws -> Future<T>) -> Future<T> {
        let promise = Promise<T>()
        observe { result in
            do { try next(result.get()).observe { promise.result = $0 } } catch { promise.reject(error) }
        }
        return promise
    }

    func map<T>(_ transform: @escaping (Value) throws -> T) -> Future<T> {
        chained { try Promise(value: transform($0)) }
    }
}

final class Promise<Value>: Future<Value> {
    init(value: Value? = nil) {
        super.init()
        result = value.map(Result.success)
    }
    func resolve(_ value: Value) { result = .success(value) }
    func reject(_ error: Error) { result = .failure(error) }
}

distributed actor Pipeline {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    distributed func run() -> [String] {
        var seen: [String] = []
        let sources = (0..<3).map { _ in Promise<Int>() }
        for (index, source) in sources.enumerated() {
            source
                .map { n -> Double in
                    guard n >= 0 else { throw Failure.negative(n) }
                    return Double(n).squareRoot()
                }
                .map(String.init(describing:))
                .observe {
                    switch $0 {
                    case .success(let text): seen.append("\(index): \(text)")
                    case .failure(Failure.negative(let n)): seen.append("\(index): negative \(n)")
                    case .failure(let error): seen.append("\(index): \(error)")
                    }
                }
        }
        sources[2].reject(Failure.timeout)
        sources[0].resolve(16)
        sources[1].resolve(-1)
        return seen
    }
}
