import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'

const BINARY_PROBE_CHARACTERS = 8000
const MAX_UNREADABLE_SHARE = 0.05

/** A blob's text with LF line ends, or null when it is binary. It is UTF-8 unless a byte-order mark says otherwise. */
export function decodeSource(bytes: Uint8Array): string | null {
  const text = legacyHookDecode(bytes)
  return isBinary(text.slice(0, BINARY_PROBE_CHARACTERS)) ? null : text.replace(/\r\n?/g, '\n')
}

/** A stray NUL in a string literal does not make source binary. */
const isBinary = (probe: string): boolean =>
  probe.includes('\0') && probe.replace(/[^\0\uFFFD]/g, '').length > probe.length * MAX_UNREADABLE_SHARE

/** Physical lines. A final line break does not add one. */
export function splitLines(text: string, lineBreak: string | RegExp = '\n'): string[] {
  const lines = text.split(lineBreak)
  if (lines.at(-1) === '') lines.pop()
  return lines
}
