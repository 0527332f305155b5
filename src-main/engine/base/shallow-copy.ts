/** Returns an object of the same class that shares all fields with the original, but for those that are given. */
export function shallowCopy<Original extends object>(original: Original, own: Partial<Original>): Original {
  return Object.assign(Object.create(Object.getPrototypeOf(original)), original, own);
}
