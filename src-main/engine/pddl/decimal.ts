/** Below each size, a double holds this many parts of 1 with digits to spare. */
const FINE = { below: 1e5, parts: 1e9 };
const COARSE = { below: 1e10, parts: 1e4 };

function nearestDecimal(value: number, size: number): number {
  if (Number.isInteger(value) || !(size < COARSE.below)) return value;
  const { parts } = size < FINE.below ? FINE : COARSE;
  const decimal = Math.round(value * parts) / parts;
  return Math.abs(decimal - value) <= 2 * Number.EPSILON * size ? decimal : value;
}

/** `left + right` without the noise of binary fractions: 0.1 + 0.2 is the number that "0.3" reads as. */
export function decimalSum(left: number, right: number): number {
  return nearestDecimal(left + right, Math.abs(left) + Math.abs(right));
}

/** A product or quotient without that noise. One that is no short decimal, as a third, stays as it is. */
export function decimalResult(value: number): number {
  return nearestDecimal(value, Math.abs(value));
}
