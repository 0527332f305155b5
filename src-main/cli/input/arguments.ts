import { InvalidArgumentError } from 'commander';

function numberArgument(isValid: (value: number) => boolean, expected: string): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? Number.NaN : Number(text);
    if (!isValid(value)) throw new InvalidArgumentError(`Expected ${expected}.`);
    return value;
  };
}

export const wholeNumber = numberArgument((value) => Number.isSafeInteger(value) && value >= 0, 'a whole number');
export const positiveInteger = numberArgument(
  (value) => Number.isSafeInteger(value) && value > 0,
  'a whole number above 0',
);
export const positiveNumber = numberArgument((value) => Number.isFinite(value) && value > 0, 'a number above 0');
export const share = numberArgument((value) => value > 0 && value <= 1, 'a number above 0 and at most 1');
export const portNumber = numberArgument(
  (value) => Number.isInteger(value) && value >= 0 && value <= 65_535,
  'a port from 0 to 65535',
);
