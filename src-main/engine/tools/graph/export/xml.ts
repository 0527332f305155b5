const ENTITIES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&apos;',
  '\t': '&#9;',
  '\n': '&#10;',
  '\r': '&#13;',
};
const CONTROL_PICTURES = 0x2400;

/** For content and attributes. XML has no way to write most control characters, so they become their pictures. */
export function escapeXml(text: string): string {
  return text.replace(/[&<>"'\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, (character) => {
    const code = character.charCodeAt(0);
    if (code >= 0xd800) return '\uFFFD';
    return ENTITIES[character] ?? (code < 0x20 ? String.fromCharCode(CONTROL_PICTURES + code) : `&#${code};`);
  });
}
