/** Preferences are kept from one start to the next. None of them is a user's work, so an unreadable one is ignored. */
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
