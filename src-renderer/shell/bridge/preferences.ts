/** Preferences of the window that outlast a start. Nothing here is a user's work, so what is unreadable is ignored. */
const FORMAT = 1;

export function remember(key: string, value: unknown): void {
  try {
    localStorage.setItem(key, JSON.stringify({ format: FORMAT, value }));
  } catch (error) {
    console.warn(error);
  }
}

export function recall<T>(key: string): T | undefined {
  try {
    const { format, value } = JSON.parse(localStorage.getItem(key) ?? '{}');
    return format === FORMAT ? value : undefined;
  } catch {
    return undefined;
  }
}
