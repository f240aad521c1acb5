// C's mathematics, which Foundation brings with it.

func sqrt<T: FloatingPoint>(_ x: T) -> T { Builtin.math("sqrt", x) }
func fabs<T: FloatingPoint>(_ x: T) -> T { Builtin.math("fabs", x) }
func floor<T: FloatingPoint>(_ x: T) -> T { Builtin.math("floor", x) }
func ceil<T: FloatingPoint>(_ x: T) -> T { Builtin.math("ceil", x) }
func round<T: FloatingPoint>(_ x: T) -> T { Builtin.math("round", x) }
func trunc<T: FloatingPoint>(_ x: T) -> T { Builtin.math("trunc", x) }
func fmod<T: FloatingPoint>(_ x: T, _ y: T) -> T { Builtin.math("fmod", x, y) }

// Like C's, these default to Double: `pow(2, 10)` is a Double.
func cbrt(_ x: Double) -> Double { Builtin.math("cbrt", x) }
func exp(_ x: Double) -> Double { Builtin.math("exp", x) }
func exp2(_ x: Double) -> Double { Builtin.math("exp2", x) }
func expm1(_ x: Double) -> Double { Builtin.math("expm1", x) }
func log(_ x: Double) -> Double { Builtin.math("log", x) }
func log2(_ x: Double) -> Double { Builtin.math("log2", x) }
func log10(_ x: Double) -> Double { Builtin.math("log10", x) }
func log1p(_ x: Double) -> Double { Builtin.math("log1p", x) }
func sin(_ x: Double) -> Double { Builtin.math("sin", x) }
func cos(_ x: Double) -> Double { Builtin.math("cos", x) }
func tan(_ x: Double) -> Double { Builtin.math("tan", x) }
func asin(_ x: Double) -> Double { Builtin.math("asin", x) }
func acos(_ x: Double) -> Double { Builtin.math("acos", x) }
func atan(_ x: Double) -> Double { Builtin.math("atan", x) }
func sinh(_ x: Double) -> Double { Builtin.math("sinh", x) }
func cosh(_ x: Double) -> Double { Builtin.math("cosh", x) }
func tanh(_ x: Double) -> Double { Builtin.math("tanh", x) }
func asinh(_ x: Double) -> Double { Builtin.math("asinh", x) }
func acosh(_ x: Double) -> Double { Builtin.math("acosh", x) }
func atanh(_ x: Double) -> Double { Builtin.math("atanh", x) }
func erf(_ x: Double) -> Double { Builtin.math("erf", x) }
func erfc(_ x: Double) -> Double { Builtin.math("erfc", x) }
func tgamma(_ x: Double) -> Double { Builtin.math("tgamma", x) }
func pow(_ x: Double, _ y: Double) -> Double { Builtin.math("pow", x, y) }
func atan2(_ x: Double, _ y: Double) -> Double { Builtin.math("atan2", x, y) }
func hypot(_ x: Double, _ y: Double) -> Double { Builtin.math("hypot", x, y) }
func copysign(_ x: Double, _ y: Double) -> Double { Builtin.math("copysign", x, y) }
func fmin(_ x: Double, _ y: Double) -> Double { Builtin.math("fmin", x, y) }
func fmax(_ x: Double, _ y: Double) -> Double { Builtin.math("fmax", x, y) }

@_disfavoredOverload func cbrt<T: _PrimitiveFloat>(_ x: T) -> T { Builtin.math("cbrt", x) }
@_disfavoredOverload func exp<T: _PrimitiveFloat>(_ x: T) -> T { Builtin.math("exp", x) }
@_disfavoredOverload func exp2<T: _PrimitiveFloat>(_ x: T) -> T { Builtin.math("exp2", x) }
@_disfavoredOverload func expm1<T: _PrimitiveFloat>(_ x: T) -> T { Builtin.math("expm1", x) }
@_disfavoredOverload func log<T: _PrimitiveFloat>(_ x: T) -> T { Builtin.math("log", x) }
@_disfavoredOverload func log2<T: _PrimitiveFloat>(_ x: T) -> T { Builtin.math("log2", x) }
@_disfavoredOverload func log10<T: _PrimitiveFloat>(_ x: T) -> T { Builtin.math("log10", x) }
@_disfavoredOverload func log1p<T: _PrimitiveFloat>(_ x: T) -> T { Builtin.math("log1p", x) }
@_disfavoredOverload func sin<T: _PrimitiveFloat>(_ x: T) -> T { Builtin.math("sin", x) }
@_disfavoredOverload func cos<T: _PrimitiveFloat>(_ x: T) -> T { Builtin.math("cos", x) }
@_disfavoredOverload func tan<T: _PrimitiveFloat>(_ x: T) -> T { Builtin.math("tan", x) }
@_disfavoredOverload func asin<T: _PrimitiveFloat>(_ x: T) -> T { Builtin.math("asin", x) }
@_disfavoredOverload func acos<T: _PrimitiveFloat>(_ x: T) -> T { Builtin.math("acos", x) }
@_disfavoredOverload func atan<T: _PrimitiveFloat>(_ x: T) -> T { Builtin.math("atan", x) }
@_disfavoredOverload func sinh<T: _PrimitiveFloat>(_ x: T) -> T { Builtin.math("sinh", x) }
@_disfavoredOverload func cosh<T: _PrimitiveFloat>(_ x: T) -> T { Builtin.math("cosh", x) }
@_disfavoredOverload func tanh<T: _PrimitiveFloat>(_ x: T) -> T { Builtin.math("tanh", x) }
@_disfavoredOverload func asinh<T: _PrimitiveFloat>(_ x: T) -> T { Builtin.math("asinh", x) }
@_disfavoredOverload func acosh<T: _PrimitiveFloat>(_ x: T) -> T { Builtin.math("acosh", x) }
@_disfavoredOverload func atanh<T: _PrimitiveFloat>(_ x: T) -> T { Builtin.math("atanh", x) }
@_disfavoredOverload func erf<T: _PrimitiveFloat>(_ x: T) -> T { Builtin.math("erf", x) }
@_disfavoredOverload func erfc<T: _PrimitiveFloat>(_ x: T) -> T { Builtin.math("erfc", x) }
@_disfavoredOverload func tgamma<T: _PrimitiveFloat>(_ x: T) -> T { Builtin.math("tgamma", x) }

@_disfavoredOverload
func pow<T: _PrimitiveFloat>(_ x: T, _ y: T) -> T { Builtin.math("pow", x, y) }

@_disfavoredOverload
func atan2<T: _PrimitiveFloat>(_ x: T, _ y: T) -> T { Builtin.math("atan2", x, y) }

@_disfavoredOverload
func hypot<T: _PrimitiveFloat>(_ x: T, _ y: T) -> T { Builtin.math("hypot", x, y) }

@_disfavoredOverload
func copysign<T: _PrimitiveFloat>(_ x: T, _ y: T) -> T { Builtin.math("copysign", x, y) }

@_disfavoredOverload
func fmin<T: _PrimitiveFloat>(_ x: T, _ y: T) -> T { Builtin.math("fmin", x, y) }

@_disfavoredOverload
func fmax<T: _PrimitiveFloat>(_ x: T, _ y: T) -> T { Builtin.math("fmax", x, y) }

func sqrtf(_ x: Float) -> Float { Builtin.math("sqrt", x) }
func fabsf(_ x: Float) -> Float { Builtin.math("fabs", x) }
func floorf(_ x: Float) -> Float { Builtin.math("floor", x) }
func ceilf(_ x: Float) -> Float { Builtin.math("ceil", x) }
func roundf(_ x: Float) -> Float { Builtin.math("round", x) }
func expf(_ x: Float) -> Float { Builtin.math("exp", x) }
func logf(_ x: Float) -> Float { Builtin.math("log", x) }
func log2f(_ x: Float) -> Float { Builtin.math("log2", x) }
func log10f(_ x: Float) -> Float { Builtin.math("log10", x) }
func sinf(_ x: Float) -> Float { Builtin.math("sin", x) }
func cosf(_ x: Float) -> Float { Builtin.math("cos", x) }
func tanf(_ x: Float) -> Float { Builtin.math("tan", x) }
func powf(_ x: Float, _ y: Float) -> Float { Builtin.math("pow", x, y) }
func atan2f(_ x: Float, _ y: Float) -> Float { Builtin.math("atan2", x, y) }
func fmodf(_ x: Float, _ y: Float) -> Float { Builtin.math("fmod", x, y) }
func hypotf(_ x: Float, _ y: Float) -> Float { Builtin.math("hypot", x, y) }

var M_E: Double { 2.718281828459045 }

func rint(_ x: Double) -> Double { Builtin.math("rint", x) }
func lround(_ x: Double) -> Int { Int(x.rounded()) }
func lgamma(_ x: Double) -> Double { Builtin.math("lgamma", x) }
func remainder<T: FloatingPoint>(_ x: T, _ y: T) -> T { x.remainder(dividingBy: y) }
func fma<T: FloatingPoint>(_ x: T, _ y: T, _ z: T) -> T { z.addingProduct(x, y) }

func modf<T: FloatingPoint>(_ x: T) -> (T, T) {
    let whole: T = x.rounded(.towardZero)
    return (whole, T(signOf: x, magnitudeOf: x.isInfinite ? 0 : x - whole))
}

var M_LN2: Double { 0.6931471805599453 }
var M_LN10: Double { 2.302585092994046 }
var M_SQRT2: Double { 1.4142135623730951 }
var M_PI: Double { Double.pi }
