"""The toolchain engine: builds a copy of the package with SwiftPM, and runs calls in it."""
