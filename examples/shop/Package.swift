// swift-tools-version:5.9
import PackageDescription

let package = Package(
    name: "Shop",
    platforms: [.macOS(.v13)],
    targets: [
        .target(name: "Catalog"),
        .target(name: "Shop", dependencies: ["Catalog"]),
    ]
)
