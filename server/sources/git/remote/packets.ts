import { AppError } from '../../../../core/model/errors.ts'

const HEADER_BYTES = 4
const FATAL_BAND = 3

/** What the server said or did that ends the exchange. */
export class ServerFault extends Error {}

export const packetOf = (text: string): Buffer =>
  Buffer.from((Buffer.byteLength(text) + HEADER_BYTES).toString(16).padStart(HEADER_BYTES, '0') + text)

/**
 * Passes on a reply in whole packets, and throws where isomorphic-git would carry on:
 * it drops a server's fatal message, and takes a reply that stops early for a short one.
 */
export async function* checkedPackets(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let rest = Buffer.alloc(0)
  let endsInFlush = false
  let lastPayload: Buffer = rest
  for await (const chunk of chunks) {
    rest = Buffer.concat([rest, chunk])
    for (let packet = firstPacket(rest); packet; packet = firstPacket(rest)) {
      if (packet.length > HEADER_BYTES) {
        lastPayload = packet.subarray(HEADER_BYTES)
        checkPayload(lastPayload)
      }
      endsInFlush = packet.toString('latin1', 0, HEADER_BYTES) === '0000'
      rest = rest.subarray(packet.length)
      yield packet
    }
  }
  if (!endsInFlush || rest.length > 0) throw new ServerFault('its reply was cut short')
  // Under the old protocol an empty repository may name its service and no more, which the library misreads.
  if (lastPayload.toString().startsWith('# service=')) {
    throw new AppError('no-commits', 'This remote has no commits yet.', {
      hint: 'Push some code, then scan again.',
    })
  }
}

/** Undefined until all of it has come. */
function firstPacket(bytes: Buffer): Buffer | undefined {
  if (bytes.length < HEADER_BYTES) return undefined
  const header = bytes.toString('latin1', 0, HEADER_BYTES)
  if (!/^[0-9a-f]{4}$/i.test(header)) throw new ServerFault('its reply is garbled')
  // The smallest lengths are markers, with nothing after the header.
  const length = Math.max(parseInt(header, 16), HEADER_BYTES)
  return length <= bytes.length ? bytes.subarray(0, length) : undefined
}

function checkPayload(payload: Buffer): void {
  // The bands below the fatal one carry the pack and progress reports.
  if ((payload[0] ?? 0) < FATAL_BAND) return
  const text = payload.toString()
  const fatal = payload[0] === FATAL_BAND ? text.slice(1) : /^ERR (.*)/s.exec(text)?.[1]
  if (fatal !== undefined) throw new ServerFault(`it said "${fatal.trim()}"`)
  if (/(^|[\0 ])object-format=sha256\b/.test(text)) {
    throw new AppError('not-git', 'This remote uses SHA-256 ids, which Slopeline reads only from disk.', {
      hint: 'Clone it with git and give its path.',
    })
  }
}
