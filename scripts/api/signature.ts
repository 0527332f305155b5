import type { Method } from '../../src-main/api/call';

/** A method as TypeScript declares it, such as `pin(level: number | null, site?: string): void`. */
export function signatureOf(name: string, method: Method): string {
  if (!method.arguments) return `readonly ${name}: ${method.returns}`;
  const listed = Object.entries(method.arguments).map(([each, type]) => `${each.split('|')[0]}: ${type}`);
  return `${name}${method.generic ? `<${method.generic}>` : ''}(${listed.join(', ')}): ${method.returns}`;
}

/** Breaks a text into lines of at most so many columns. */
export function wrapped(text: string, columns: number): string[] {
  return text.replace(/\s+/g, ' ').match(new RegExp(`\\S.{0,${columns - 1}}(?= |$)`, 'g')) ?? [];
}
