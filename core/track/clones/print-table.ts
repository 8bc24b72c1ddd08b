import type { Prints } from '../../facts/measure/prints.ts'
import { sumBy } from '../../model/collections.ts'

/**
 * The prints of some files side by side, each known by its position.
 * A revision has millions, so there is no object for any of them.
 */
export class PrintTable {
  readonly length: number
  /** At the first print of each hash, how many have it. */
  readonly counts: Int32Array
  private readonly hashes: Float64Array
  /** All but the hash, which alone needs more than 32 bits. */
  private readonly numbers: Int32Array
  private readonly owners: Int32Array
  private readonly firsts: Int32Array
  private readonly joints: Uint8Array
  private readonly stride: number

  constructor(lists: Prints[], numbersPerPrint: number) {
    this.length = sumBy(lists, ({ length }) => length) / numbersPerPrint
    this.stride = numbersPerPrint - 1
    this.hashes = new Float64Array(this.length)
    this.numbers = new Int32Array(this.length * this.stride)
    this.owners = new Int32Array(this.length)
    this.firsts = new Int32Array(this.length)
    this.counts = new Int32Array(this.length)
    this.joints = new Uint8Array(this.length)
    let from = 0
    for (const [owner, prints] of lists.entries()) from = this.fill(from, owner, prints)
    this.findFirsts()
  }

  hash(print: number): number {
    return this.hashes[print] as number
  }

  startLine(print: number): number {
    return this.number(print, 1)
  }

  endLine(print: number): number {
    return this.number(print, 2)
  }

  number(print: number, number: number): number {
    return this.numbers[print * this.stride + number - 1] as number
  }

  /** The position of its file among the lists. Undefined past either end of the table. */
  owner(print: number): number | undefined {
    return this.owners[print]
  }

  /** The first print with the same hash. */
  first(print: number): number {
    return this.firsts[print] as number
  }

  /** Whether it shares a line with the print before. It is worked out in order, since the search jumps about. */
  goesOn(print: number): boolean {
    return this.joints[print] === 1
  }

  /** For each hash that stands in two or more files, all its prints. One whose count is set to 0 meanwhile is passed over. */
  *shared(): Generator<Int32Array> {
    const { counts, firsts, length } = this
    const ends = new Int32Array(length)
    let total = 0
    for (let first = 0; first < length; first++) {
      ends[first] = total
      total += counts[first] as number
    }
    const grouped = new Int32Array(length)
    for (let print = 0; print < length; print++) grouped[(ends[firsts[print] as number] as number)++] = print
    for (let first = 0; first < length; first++) {
      const [count, end] = [counts[first] as number, ends[first] as number]
      if (count > 1 && this.owner(first) !== this.owner(grouped[end - 1] as number))
        yield grouped.subarray(end - count, end)
    }
  }

  /** Enters one file's prints, and gives the position after them. */
  private fill(from: number, owner: number, prints: Prints): number {
    const { stride } = this
    let print = from
    for (let at = 0; at < prints.length; at += stride + 1, print++) {
      this.hashes[print] = prints[at] as number
      for (let number = 0; number < stride; number++)
        this.numbers[print * stride + number] = prints[at + 1 + number] as number
      this.owners[print] = owner
      this.joints[print] = Number(print > from && this.overlap(print - 1, print))
    }
    return print
  }

  private overlap(a: number, b: number): boolean {
    return this.startLine(a) <= this.endLine(b) && this.startLine(b) <= this.endLine(a)
  }

  /** A table of slots is many times faster than a Map of such wide numbers. A slot holds the first print of a hash. */
  private findFirsts(): void {
    const mask = 2 ** Math.ceil(Math.log2(2 * this.length + 1)) - 1
    const slots = new Int32Array(mask + 1).fill(-1)
    for (let print = 0; print < this.length; print++) {
      const hash = this.hash(print)
      let slot = hash & mask
      while (slots[slot] !== -1 && this.hash(slots[slot] as number) !== hash) slot = (slot + 1) & mask
      if (slots[slot] === -1) slots[slot] = print
      const first = slots[slot] as number
      this.firsts[print] = first
      this.counts[first] = (this.counts[first] as number) + 1
    }
  }
}
