import { groupBy } from '../model/collections.ts'

/** One thing at two commits. A side is missing where it was added or removed. */
export interface Pair<Item> {
  before: Item | undefined
  after: Item | undefined
}

/** Pairs the items of two lists in rounds, from the surest evidence to the weakest. */
export class Matching<Item> {
  private readonly before: Set<Item>
  private readonly after: Set<Item>
  private readonly matched: Pair<Item>[] = []

  constructor(before: Item[], after: Item[]) {
    this.before = new Set(before)
    this.after = new Set(after)
  }

  /** Pairs items with equal keys, in order. An item with no key sits the round out. */
  byKey(keyOf: (item: Item) => string | number | undefined): this {
    return this.inGroups(keyOf, (before, after) => {
      for (const [position, item] of after.entries()) this.join(before[position], item)
    })
  }

  /** The same, but only where the key leaves no choice. */
  byUniqueKey(keyOf: (item: Item) => string | undefined): this {
    return this.inGroups(keyOf, (before, after) => {
      if (before.length === 1 && after.length === 1) this.join(before[0], after[0])
    })
  }

  /** Among items with equal keys, pairs the likest first. A likeness of 0 never pairs. */
  byLikeness(
    keyOf: (item: Item) => string | undefined,
    likenessOf: (before: Item, after: Item) => number,
  ): this {
    return this.inGroups(keyOf, (before, after) => {
      if (before.length * after.length > MAX_COMPARISONS) return
      const scored = before.flatMap((old) =>
        after
          .map((item) => ({ old, item, likeness: likenessOf(old, item) }))
          .filter(({ likeness }) => likeness > 0),
      )
      for (const { old, item } of scored.sort((a, b) => b.likeness - a.likeness)) this.join(old, item)
    })
  }

  /** The pairs, then what was removed, then what was added. */
  pairs(): Pair<Item>[] {
    return [
      ...this.matched,
      ...Array.from(this.before, (before) => ({ before, after: undefined })),
      ...Array.from(this.after, (after) => ({ before: undefined, after })),
    ]
  }

  private inGroups(keyOf: (item: Item) => unknown, match: (before: Item[], after: Item[]) => void): this {
    if (this.before.size === 0 || this.after.size === 0) return this
    const earlier = groupBy(this.before, keyOf)
    for (const [key, after] of groupBy(this.after, keyOf)) {
      const before = earlier.get(key)
      if (before && key !== undefined) match(before, after)
    }
    return this
  }

  private join(before: Item | undefined, after: Item | undefined): void {
    if (before === undefined || after === undefined || !this.before.has(before) || !this.after.has(after))
      return
    this.before.delete(before)
    this.after.delete(after)
    this.matched.push({ before, after })
  }
}

// Keeps the time in proportion to the code when thousands of items share a key.
const MAX_COMPARISONS = 250_000
