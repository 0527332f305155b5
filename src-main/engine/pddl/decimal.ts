/** For values below each size, a double can hold this many parts of 1 with digits to spare. */
const FINE = { below: 1e5, parts: 1e9 };
const COARSE = { below: 1e10, parts: 1e4 };

function nearestDecimal(value: number, size: number): number {
  if (Number.isInteger(value) || !(size < COARSE.below)) return value;
  const { parts } = size < FINE.below ? FINE : COARSE;
  const decimal = Math.round(value * parts) / parts;
  return Math.abs(decimal - value) <= 2 * Number.EPSILON * size ? decimal : value;
}

/** Adds two numbers without binary rounding noise, so that 0.1 + 0.2 equals the number that "0.3" is read as. */
export function decimalSum(left: number, right: number): number {
  return nearestDecimal(left + right, Math.abs(left) + Math.abs(right));
}

/**
 * Removes binary rounding noise from a product or quotient. A value that is not a short decimal, such as a third, is
 * kept.
 */
export function decimalResult(value: number): number {
  return nearestDecimal(value, Math.abs(value));
}
