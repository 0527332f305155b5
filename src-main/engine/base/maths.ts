/**
 * The functions of `Math` whose last bits ECMAScript leaves to each engine, built here from the operations that IEEE 754
 * fixes: the four of arithmetic, the square root and rounding. So they give the same bits everywhere. Each reduces its
 * argument to a short range and sums a Taylor series there, and is within a few units in the last place.
 */

const HALF_PI = Math.PI / 2;
/** π/2 and ln 2 in parts. The leading parts are short, so that their products with a whole number are exact. */
const HALF_PI_HIGH = Math.fround(HALF_PI);
const HALF_PI_MIDDLE = HALF_PI - HALF_PI_HIGH;
const HALF_PI_LOW = 6.123233995736766e-17;
const LN2_HIGH = Math.fround(Math.LN2);
const LN2_LOW = Math.LN2 - LN2_HIGH + 2.3190468138462996e-17;
/** A larger angle first loses its whole turns, at some cost in accuracy. */
const LARGEST_ANGLE = 2 ** 24;

/** The arctangents of 0, 1/8, 2/8 and so on up to 1. */
const ARCTANGENTS = new Float64Array([
  0,
  0.12435499454676144,
  0.24497866312686414,
  0.3587706702705722,
  0.4636476090008061,
  0.5585993153435624,
  0.6435011087932844,
  0.7188299996216245,
  Math.PI / 4,
]);

const [LEAST_EXPONENT, GREATEST_EXPONENT] = [-1074, 1023];
const POWERS_OF_TWO = new Float64Array(GREATEST_EXPONENT - LEAST_EXPONENT + 1);
for (let at = 0, power = Number.MIN_VALUE; at < POWERS_OF_TWO.length; at++, power *= 2) POWERS_OF_TWO[at] = power;

const bits = new DataView(new ArrayBuffer(8));

export function square(x: number): number {
  return x * x;
}

/** The length of a vector in the plane or in space. */
export function hypot(x: number, y: number, z = 0): number {
  return Math.sqrt(x * x + y * y + z * z);
}

/** Two to the power of a whole number, exactly. */
export function powerOfTwo(exponent: number): number {
  if (exponent > GREATEST_EXPONENT) return Number.POSITIVE_INFINITY;
  return exponent < LEAST_EXPONENT ? 0 : POWERS_OF_TWO[exponent - LEAST_EXPONENT];
}

export function sin(angle: number): number {
  return angle === 0 ? angle : sineAhead(angle, 0);
}

export function cos(angle: number): number {
  return sineAhead(angle, 1);
}

export function tan(angle: number): number {
  return sin(angle) / cos(angle);
}

export function atan(slope: number): number {
  if (slope < 0) return -atan(-slope);
  if (slope > 1) return HALF_PI - (atan(1 / slope) - HALF_PI_LOW);
  if (!(slope > 0)) return slope;
  const eighths = Math.round(slope * 8);
  const x = (slope - eighths / 8) / (1 + (slope * eighths) / 8);
  const z = x * x;
  const rest = z * (1 / 3 - z * (1 / 5 - z * (1 / 7 - z * (1 / 9 - z * (1 / 11 - z / 13)))));
  return ARCTANGENTS[eighths] + (x - x * rest);
}

/** The angle of the vector (x, y), from -π to π. */
export function atan2(y: number, x: number): number {
  const acute = y === 0 ? 0 : atan(Math.abs(y / x));
  const angle = x < 0 || Object.is(x, -0) ? Math.PI - acute : acute;
  return y < 0 || Object.is(y, -0) ? -angle : angle;
}

export function acos(cosine: number): number {
  return 2 * atan(Math.sqrt((1 - cosine) / (1 + cosine)));
}

export function exp(x: number): number {
  if (Math.abs(x) > 746) return x > 0 ? Number.POSITIVE_INFINITY : 0;
  const doublings = Math.round(x * Math.LOG2E);
  const rest = x - doublings * LN2_HIGH - doublings * LN2_LOW;
  let sum = 1;
  for (let term = 14; term > 0; term--) sum = 1 + sum * (rest / term);
  const half = doublings >> 1;
  return sum * powerOfTwo(half) * powerOfTwo(doublings - half);
}

/** The natural logarithm. */
export function log(x: number): number {
  if (!(x > 0 && x < Number.POSITIVE_INFINITY)) return logOutOfRange(x);
  const exponent = nearestExponent(x);
  return exponent * LN2_HIGH + (logNearOne(x / powerOfTwo(exponent)) + exponent * LN2_LOW);
}

/** The logarithm to base two. That of a power of two is exact. */
export function log2(x: number): number {
  if (!(x > 0 && x < Number.POSITIVE_INFINITY)) return logOutOfRange(x);
  const exponent = nearestExponent(x);
  return exponent + logNearOne(x / powerOfTwo(exponent)) * Math.LOG2E;
}

/** The natural logarithm of `1 + x`, which stays accurate where `x` is tiny. */
export function log1p(x: number): number {
  const sum = 1 + x;
  return sum === 1 ? x : log(sum) * (x / (sum - 1));
}

/** A positive base to any power. The error grows with the logarithm of the result. */
export function pow(base: number, exponent: number): number {
  if (!Number.isInteger(exponent) || Math.abs(exponent) > 64) return exp(exponent * log(base));
  let product = 1;
  for (let count = Math.abs(exponent); count > 0; count--) product *= base;
  return exponent < 0 ? 1 / product : product;
}

/** The sine of an angle plus some quarter turns. */
function sineAhead(angle: number, quartersAhead: number): number {
  const near = Math.abs(angle) > LARGEST_ANGLE ? angle % (2 * Math.PI) : angle;
  const quarters = Math.round(near * (1 / HALF_PI));
  const x = near - quarters * HALF_PI_HIGH - quarters * HALF_PI_MIDDLE - quarters * HALF_PI_LOW;
  const quadrant = (quarters + quartersAhead) & 3;
  const value = quadrant & 1 ? cosineNearZero(x * x) : sineNearZero(x, x * x);
  return quadrant & 2 ? -value : value;
}

/** In this series and the next, `z` is the square of the angle and the divisors are factorials. */
function sineNearZero(x: number, z: number): number {
  const tail = 1 / 39916800 - z * (1 / 6227020800 - z * (1 / 1307674368000 - z * (1 / 355687428096000)));
  return x - x * z * (1 / 6 - z * (1 / 120 - z * (1 / 5040 - z * (1 / 362880 - z * tail))));
}

function cosineNearZero(z: number): number {
  const tail = 1 / 3628800 - z * (1 / 479001600 - z * (1 / 87178291200 - z * (1 / 20922789888000)));
  return 1 - z * (1 / 2 - z * (1 / 24 - z * (1 / 720 - z * (1 / 40320 - z * tail))));
}

/** The exponent of the power of two that is nearest to a positive number, by ratio. */
function nearestExponent(x: number): number {
  bits.setFloat64(0, x * Math.SQRT2);
  const biased = bits.getUint16(0) >> 4;
  return biased === 0 ? nearestExponent(x * 2 ** 60) - 60 : Math.min(biased - 1023, GREATEST_EXPONENT);
}

/** Sums the series of twice the inverse hyperbolic tangent of `(x - 1) / (x + 1)`. */
function logNearOne(x: number): number {
  const ratio = (x - 1) / (x + 1);
  const z = ratio * ratio;
  const tail = 1 / 13 + z * (1 / 15 + z * (1 / 17 + z * (1 / 19 + z * (1 / 21))));
  return 2 * (ratio + ratio * z * (1 / 3 + z * (1 / 5 + z * (1 / 7 + z * (1 / 9 + z * (1 / 11 + z * tail))))));
}

function logOutOfRange(x: number): number {
  if (x === 0) return Number.NEGATIVE_INFINITY;
  return x > 0 ? x : Number.NaN;
}
