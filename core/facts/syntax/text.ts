const UTF16_MARKS: [number, number, string][] = [
  [0xff, 0xfe, 'utf-16le'],
  [0xfe, 0xff, 'utf-16be'],
]
const CODING_LINE = /^(?:.*\n)?[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)/
const BINARY_PROBE_BYTES = 8000
const MAX_NUL_SHARE = 0.05

/** A blob's text with LF line ends and no byte-order mark, or null when it is binary. */
export function decodeSource(bytes: Uint8Array): string | null {
  const utf16 = UTF16_MARKS.find(([first, second]) => bytes[0] === first && bytes[1] === second)
  if (!utf16 && isBinary(bytes)) return null
  const text = utf16 ? decode(bytes, utf16[2]) : (strictUtf8(bytes) ?? decode(bytes, declaredEncoding(bytes)))
  return text.replace(/\r\n?/g, '\n')
}

/** A stray NUL in a string literal does not make source binary. */
function isBinary(bytes: Uint8Array): boolean {
  const probe = bytes.subarray(0, BINARY_PROBE_BYTES)
  if (!probe.includes(0)) return false
  return (
    probe.filter((byte) => byte === 0).length > probe.length * MAX_NUL_SHARE ||
    strictUtf8(bytes) === undefined
  )
}

export function strictUtf8(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  } catch {
    return undefined
  }
}

/** Decodes in the named encoding, or as Latin-1, which accepts any bytes, when the name is unknown. */
export function decode(bytes: Uint8Array, encoding: string): string {
  try {
    return new TextDecoder(encoding).decode(bytes)
  } catch {
    return new TextDecoder('latin1').decode(bytes)
  }
}

const declaredEncoding = (bytes: Uint8Array): string =>
  CODING_LINE.exec(decode(bytes.subarray(0, 500), 'latin1'))?.[1] ?? 'latin1'

/** Physical lines. A final line break does not add one. */
export function splitLines(text: string, lineBreak: string | RegExp = '\n'): string[] {
  const lines = text.split(lineBreak)
  if (lines.at(-1) === '') lines.pop()
  return lines
}
