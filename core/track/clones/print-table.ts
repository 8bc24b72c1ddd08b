import type { Prints } from '../../facts/measure/prints.ts'
import { sumBy } from '../../model/collections.ts'

/**
 * The prints of some files side by side, each known by its position, and chained to the others with its hash.
 * A revision has millions, so there is no object for any of them.
 */
export class PrintTable {
  readonly length: number
  private readonly numbers: Float64Array
  private readonly owners: Int32Array
  private readonly firsts: Int32Array
  /** 0 at the end of a chain. */
  private readonly nexts: Int32Array

  constructor(
    lists: Prints[],
    private readonly stride: number,
  ) {
    this.length = sumBy(lists, ({ length }) => length) / stride
    this.numbers = new Float64Array(this.length * stride)
    this.owners = new Int32Array(this.length)
    this.firsts = new Int32Array(this.length)
    this.nexts = new Int32Array(this.length)
    let from = 0
    for (const [owner, prints] of lists.entries()) {
      this.numbers.set(prints, from * stride)
      this.owners.fill(owner, from, from + prints.length / stride)
      from += prints.length / stride
    }
    this.chain()
  }

  hash(print: number): number {
    return this.number(print, 0)
  }

  startLine(print: number): number {
    return this.number(print, 1)
  }

  endLine(print: number): number {
    return this.number(print, 2)
  }

  number(print: number, number: number): number {
    return this.numbers[print * this.stride + number] as number
  }

  /** The position of its file among the lists. Undefined past either end of the table. */
  owner(print: number): number | undefined {
    return this.owners[print]
  }

  /** The first print with the same hash. */
  first(print: number): number {
    return this.firsts[print] as number
  }

  /** For each hash that stands in two or more files, all its prints. */
  *shared(): Generator<[number, ...number[]]> {
    for (let first = 0; first < this.length; first++) {
      if (this.first(first) !== first || this.nexts[first] === 0) continue
      const prints: [number, ...number[]] = [first]
      for (let next = this.nexts[first]; next; next = this.nexts[next]) prints.push(next)
      if (this.owner(first) !== this.owner(prints.at(-1) ?? first)) yield prints
    }
  }

  /** How many prints have the hash of each first one. */
  counts(): Int32Array {
    const counts = new Int32Array(this.length)
    for (const first of this.firsts) counts[first] = (counts[first] as number) + 1
    return counts
  }

  /** A table of slots is many times faster than a Map of such wide numbers. A slot holds the latest print of a hash. */
  private chain(): void {
    const mask = 2 ** Math.ceil(Math.log2(2 * this.length + 1)) - 1
    const slots = new Int32Array(mask + 1).fill(-1)
    for (let print = 0; print < this.length; print++) {
      const hash = this.hash(print)
      let slot = hash & mask
      while (slots[slot] !== -1 && this.hash(slots[slot] as number) !== hash) slot = (slot + 1) & mask
      const latest = slots[slot] as number
      this.firsts[print] = latest === -1 ? print : this.first(latest)
      if (latest !== -1) this.nexts[latest] = print
      slots[slot] = print
    }
  }
}
