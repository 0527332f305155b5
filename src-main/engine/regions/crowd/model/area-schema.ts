import { z } from 'zod';

const coordinate = z.int().min(0);

export const cell = z.tuple([coordinate, coordinate], {
  error: 'expected a cell as [column, row]; a list of one cell is written [[12, 3]]',
});

export const area = z
  .array(coordinate)
  .refine(({ length }) => length === 2 || length === 4, 'expected [column, row] or [left, top, right, bottom]');

export const name = z
  .string()
  .min(1)
  .max(100)
  .overwrite((text) => text.trim().normalize('NFC'));

export function range(value: z.ZodNumber) {
  return z.union([value, z.tuple([value, value]).refine(([low, high]) => low <= high, 'expected the lower first')]);
}
