func main() {
    // Both are just above a tie; only the first is so by more than a Float80 can tell.
    let nearTies: [Float] = [1.0000000596046448, 1.00000005960464477539062500001]
    print(nearTies)
    let floats: [Float] = [0.1, 16777217, 1e-45, 0x1.8p1, -0.0]
    print(floats)
    let doubles: [Double] = [5e-324, 1.7976931348623157e308, 1_000.25, 0x1p-2, -3]
    print(doubles)
    print(Int8.min, UInt64.max, Int8(truncatingIfNeeded: 200), UInt8(200) / 7, Int8(-100) >> 2)
    print(-7 / 2, -7 % 2, Int(-2.9), Double(UInt64.max), (2.0).squareRoot())
    let big = Int128(Int.max) * 1000
    print(big / 7, big % 7)
}
