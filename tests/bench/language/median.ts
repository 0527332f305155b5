export function median(values: number[]) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}
