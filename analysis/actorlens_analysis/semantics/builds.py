"""What a module is built with, as far as its `#if` conditions can tell."""

from __future__ import annotations

from dataclasses import dataclass

COMPILER_VERSION = (6, 0, 3)


@dataclass(frozen=True, slots=True)
class Platform:
    os: str
    arch: str
    modules: frozenset[str]  # those of its toolchain and SDK that conditions commonly ask for
    is_apple: bool = False
    pointer_bits: int = 64


def _modules(*groups: str) -> frozenset[str]:
    everywhere = (
        "Swift _Concurrency _StringProcessing Distributed Foundation Observation Synchronization "
        "RegexBuilder XCTest Testing"
    )
    return frozenset(" ".join((everywhere, *groups)).split())


_OPEN_SOURCE = "FoundationEssentials FoundationInternationalization FoundationXML"
_THREADED = f"{_OPEN_SOURCE} FoundationNetworking Dispatch"
_APPLE = (
    "Darwin Dispatch ObjectiveC CoreFoundation CoreGraphics CoreBluetooth CoreData CoreLocation "
    "CloudKit Combine Compression CryptoKit CommonCrypto AVFoundation Accelerate Network os OSLog "
    "Security SwiftData SwiftUI System"
)

PLATFORMS = {
    "linux": Platform("Linux", "x86_64", _modules(_THREADED, "Glibc")),
    "macos": Platform(
        "macOS", "arm64", _modules(_APPLE, "AppKit Cocoa IOKit MultipeerConnectivity XPC"), True
    ),
    "ios": Platform("iOS", "arm64", _modules(_APPLE, "UIKit MultipeerConnectivity"), True),
    "tvos": Platform("tvOS", "arm64", _modules(_APPLE, "UIKit MultipeerConnectivity"), True),
    "watchos": Platform("watchOS", "arm64", _modules(_APPLE, "UIKit WatchKit"), True),
    "visionos": Platform(
        "visionOS", "arm64", _modules(_APPLE, "UIKit MultipeerConnectivity"), True
    ),
    "windows": Platform("Windows", "x86_64", _modules(_THREADED, "WinSDK CRT ucrt")),
    "android": Platform("Android", "arm64", _modules(_THREADED, "Android Bionic")),
    "wasi": Platform("WASI", "wasm32", _modules(_OPEN_SOURCE, "WASILibc"), pointer_bits=32),
}


@dataclass(frozen=True, slots=True)
class Build:
    platform: str = "linux"  # a key of PLATFORMS
    defines: frozenset[str] = frozenset()
    modules: frozenset[str] = frozenset()  # what it can import besides the platform's
    language_version: tuple[int, ...] = COMPILER_VERSION
