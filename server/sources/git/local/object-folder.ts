import { closeSync, fstatSync, openSync, readSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { inflateSync } from 'node:zlib'
import { unique } from '../../../../core/model/collections.ts'
import { systemCodeOf } from '../../../../core/model/errors.ts'
import { limit, overLimit } from '../../../system/limits.ts'
import { corrupt, idOf, type GitObject, type ObjectReader, type ObjectType } from '../objects.ts'
import type { PackBytes } from '../pack/entry.ts'
import { parsePackIndex } from '../pack/pack-index.ts'
import { objectCache, Pack } from '../pack/pack.ts'
import { bytesOf, ifPresent, linesOf, namesIn } from './disk.ts'

const LOOSE_HEADER = /^(commit|tree|blob|tag) (\d+)\0/
const MAX_LOOSE_HEADER_BYTES = 32
const MAX_ALTERNATES = 64

/** The objects of a repository on disk: its packs, its loose files, and those of its alternates. */
export class ObjectFolder implements ObjectReader {
  private readonly folders: string[]
  private readonly packs = new Map<string, Pack>()
  private readonly descriptors: number[] = []
  private readonly cache = objectCache()
  private readonly maxObjectBytes = limit('objectBytes')

  constructor(
    folder: string,
    readonly idBytes: number,
  ) {
    this.folders = withAlternates(folder)
    try {
      this.openNewPacks()
    } catch (error) {
      this.close()
      throw error
    }
  }

  find(id: string): GitObject | undefined {
    const object = this.findPacked(id) ?? this.findLoose(id) ?? this.findNewlyPacked(id)
    // A damaged index can point at a whole object that is the wrong one.
    if (object && idOf(object, this.idBytes) !== id) throw corrupt(`object ${id} does not match its id`)
    return object
  }

  idsStartingWith(prefix: string): string[] {
    const fan = prefix.slice(0, 2)
    const loose = this.folders.flatMap((folder) => namesIn(join(folder, fan))).map((name) => fan + name)
    const packed = [...this.packs.values()].flatMap((pack) => pack.idsStartingWith(prefix))
    return unique([...packed, ...loose.filter((id) => id.startsWith(prefix))])
  }

  forget(): void {
    this.cache.clear()
  }

  close(): void {
    for (const descriptor of this.descriptors.splice(0)) closeSync(descriptor)
  }

  private findPacked(id: string): GitObject | undefined {
    for (const pack of this.packs.values()) {
      const object = pack.find(id)
      if (object) return object
    }
    return undefined
  }

  /** `git gc` may have packed it since we last looked. */
  private findNewlyPacked(id: string): GitObject | undefined {
    this.openNewPacks()
    return this.findPacked(id)
  }

  private findLoose(id: string): GitObject | undefined {
    for (const folder of this.folders) {
      const file = bytesOf(join(folder, id.slice(0, 2), id.slice(2)))
      if (file) return parseLoose(id, file, this.maxObjectBytes)
    }
    return undefined
  }

  private openNewPacks(): void {
    const indexPaths = this.folders
      .flatMap((folder) =>
        namesIn(join(folder, 'pack'))
          .filter(isIndexName)
          .map((name) => join(folder, 'pack', name)),
      )
      .filter((path) => !this.packs.has(path))
    for (const path of indexPaths) {
      const index = bytesOf(path)
      const bytes = index && this.openPackFile(path.replace(/idx$/, 'pack'))
      if (bytes) this.packs.set(path, new Pack(bytes, parsePackIndex(index, this.idBytes), this.cache))
    }
  }

  private openPackFile(path: string): PackBytes | undefined {
    const descriptor = ifPresent(() => openSync(path, 'r'))
    if (descriptor === undefined) return undefined
    this.descriptors.push(descriptor)
    const { size } = fstatSync(descriptor)
    const read = (offset: number, length: number): Buffer => {
      if (offset >= size) throw corrupt('a pack is shorter than its index says')
      const buffer = Buffer.allocUnsafe(Math.min(length, size - offset))
      return buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, offset))
    }
    return { idBytes: this.idBytes, maxObjectBytes: this.maxObjectBytes, read }
  }
}

// Hidden ones are half-written by a repack, or the `._` twins that macOS leaves on foreign disks.
const isIndexName = (name: string): boolean => name.endsWith('.idx') && !name.startsWith('.')

function withAlternates(first: string): string[] {
  const folders = new Set([first])
  for (const folder of folders) {
    if (folders.size > MAX_ALTERNATES) throw corrupt('its alternates lead in a circle')
    for (const line of linesOf(join(folder, 'info', 'alternates'))) {
      if (!line.startsWith('#')) folders.add(resolve(folder, line))
    }
  }
  return [...folders]
}

function parseLoose(id: string, file: Buffer, maxBytes: number): GitObject {
  let content: Buffer
  try {
    content = inflateSync(file, { maxOutputLength: maxBytes + MAX_LOOSE_HEADER_BYTES })
  } catch (cause) {
    if (systemCodeOf(cause) === 'ERR_BUFFER_TOO_LARGE') throw overLimit('objectBytes')
    throw corrupt(`object ${id} cannot be decompressed`, cause)
  }
  const [header = '', type, size] =
    LOOSE_HEADER.exec(content.toString('latin1', 0, MAX_LOOSE_HEADER_BYTES)) ?? []
  if (Number(size) !== content.length - header.length) throw corrupt(`object ${id} has a bad header`)
  if (Number(size) > maxBytes) throw overLimit('objectBytes')
  return { type: type as ObjectType, bytes: content.subarray(header.length) }
}
