import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Request: Codable { var path: String; var headers: [String: String] }
struct Response: Codable { var status = 200; var body = ""; var notes: [String] = [] }
typealias Handler = (Request) throws -> Response
typealias Middleware = (@escaping Handler) -> Handler
enum Refusal: Error { case unauthorized(path: String), tooMany(limit: Int) }

infix operator >>>: AdditionPrecedence
func >>> (outer: @escaping Middleware, inner: @escaping Middleware) -> Middleware { { outer(inner($0)) } }

func counting(limit: Int) -> (Middleware, () -> Int) {
    var seen = 0
    return ({ next in
        { request in
            seen += 1
            guard seen <= limit else { throw Refusal.tooMany(limit: limit) }
            return try next(request)
        }
    }, { seen })
}

func noting(_ note: @autoclosure @escaping () -> String, from function: String = #function) -> Middleware {
    { next in
        { request in
            var response = try next(request)
            response.notes.append("\(function): \(note())")
            return response
        }
    }
}

final class Router {
    private var routes: [(prefix: String, handler: Handler)] = []
    lazy var fallback: Handler = { [unowned self] in Response(status: 404, body: "\($0.path) is not among \(self.routes.count)") }
    func on(_ prefix: String, _ handler: @escaping Handler) -> Self { routes.append((prefix, handler)); return self }
    func handle(_ request: Request) throws -> Response {
        try (routes.last { request.path.hasPrefix($0.prefix) }?.handler ?? fallback)(request)
    }
    deinit { print("router gone") }
}

distributed actor Gateway {
    distributed func serve(_ requests: [Request], limit: Int) -> [String] {
        let router = Router().on("/a") { Response(body: $0.path.uppercased()) }.on("/a/b") { _ in .init(status: 201) }
        let (limiter, count) = counting(limit: limit)
        let guarded: Middleware = { next in
            { if $0.headers["token"]?.isEmpty ?? true { throw Refusal.unauthorized(path: $0.path) } else { return try next($0) } }
        }
        let handler = (noting("call \(count())") >>> limiter >>> guarded)(router.handle)
        return requests.map { request in
            switch Result(catching: { try handler(request) }) {
            case .success(let response): "\(response)"
            case .failure(Refusal.tooMany(let limit)): "over \(limit)"
            case .failure(let other): "\(other)"
            }
        }
    }
}
