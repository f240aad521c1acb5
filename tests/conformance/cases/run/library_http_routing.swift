import Distributed
import Foundation

struct Response: Codable {
    var status: Int
    var headers: [String: String] = [:]
    var body = ""
}

distributed actor Gateway {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    private let routes: [(method: String, pattern: String, handle: ([String: String]) -> String)] =
        [
            (
                "GET", "/users/:id",
                { "user \($0["id"]!) page \($0["page"].flatMap(Int.init) ?? 1)" }
            ),
            (
                "POST", "/files/:name",
                { URL(fileURLWithPath: "/srv/" + $0["name", default: ""]).pathExtension }
            ),
        ]

    distributed func handle(_ request: String) -> Response {
        var lines = request.components(separatedBy: "\r\n")[...]
        guard let start = lines.popFirst()?.split(separator: " "), start.count == 3,
            let target = URLComponents(string: String(start[1]))
        else {
            return Response(status: 400)
        }
        let headers = Dictionary(
            lines.prefix { !$0.isEmpty }.compactMap { line -> (String, String)? in
                guard let colon = line.range(of: ": ") else { return nil }
                return (line[..<colon.lowerBound].lowercased(), String(line[colon.upperBound...]))
            }
        ) { "\($0), \($1)" }
        let login = headers["authorization"].flatMap {
            Data(base64Encoded: String($0.dropFirst("Basic ".count)))
        }.flatMap { String(data: $0, encoding: .utf8) }
        guard login?.hasPrefix("ann:") ?? false else {
            return Response(status: 401, headers: headers)
        }
        search: for route in routes where route.method == start[0] {
            let wanted = route.pattern.split(separator: "/"),
                given = target.path.split(separator: "/")
            guard wanted.count == given.count else { continue }
            var parameters = (target.queryItems ?? []).reduce(into: [String: String]()) {
                $0[$1.name] = $1.value
            }
            for (w, g) in zip(wanted, given) {
                if w.first == ":" {
                    parameters[String(w.dropFirst())] = String(g)
                } else if w != g {
                    continue search
                }
            }
            let body = route.handle(parameters)
            return Response(
                status: 200, headers: ["length": body.utf8.count.description], body: body)
        }
        return Response(status: 404)
    }
}
