export type Cell = string | number | null | undefined;

/** Text is quoted, and kept from being read as a formula by a spreadsheet. */
function cellText(cell: Cell): string {
  if (typeof cell !== 'string') return Number.isFinite(cell) ? String(cell) : '';
  return `"${cell.replace(/^(?=\s*[=+\-@＝＋－＠]|[\t\r\n])/, "'").replaceAll('"', '""')}"`;
}

/** Each row is as wide as the first. It begins with a byte order mark, by which spreadsheets know UTF-8. */
export function csvText(rows: Cell[][]): string {
  const lines = rows.map((row) => rows[0].map((_, column) => cellText(row[column])).join(','));
  return `\uFEFF${lines.join('\r\n')}\r\n`;
}
