// swift-tools-version:5.9
import PackageDescription

let package = Package(name: "Post", targets: [.target(name: "Post", path: "Code")])
