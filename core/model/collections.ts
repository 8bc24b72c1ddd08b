/** Small helpers for lists and maps. */

export function groupBy<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>()
  for (const item of items) {
    const key = keyOf(item)
    const group = groups.get(key)
    if (group) group.push(item)
    else groups.set(key, [item])
  }
  return groups
}

export function sumBy<Item>(items: Iterable<Item>, valueOf: (item: Item) => number): number {
  let sum = 0
  for (const item of items) sum += valueOf(item)
  return sum
}

/** The first of the items with the largest value. */
export function maxBy<Item>(items: Iterable<Item>, valueOf: (item: Item) => number): Item | undefined {
  let best: { item: Item; value: number } | undefined
  for (const item of items) {
    const value = valueOf(item)
    if (!best || value > best.value) best = { item, value }
  }
  return best?.item
}

export const unique = <Item>(items: Iterable<Item>): Item[] => [...new Set(items)]

export const consecutivePairs = <Item>(items: readonly Item[]): [Item, Item][] =>
  items.slice(1).map((item, index) => [items[index] as Item, item])

/** Reads a key, computing and keeping its value the first time. */
export function remembered<Key, Value>(
  cache: Pick<Map<Key, Value>, 'has' | 'get'> & { set: (key: Key, value: Value) => unknown },
  key: Key,
  compute: () => Value,
): Value {
  const known = cache.get(key)
  if (known !== undefined || cache.has(key)) return known as Value
  const value = compute()
  cache.set(key, value)
  return value
}

/** Orders by code unit, so that output does not depend on the machine's locale. */
export const compareText = (a: string, b: string): number => Number(a > b) - Number(a < b)

export function median(values: ArrayLike<number>): number {
  const sorted = Float64Array.from(values).sort()
  const middle = sorted.slice((sorted.length - 1) >> 1, (sorted.length >> 1) + 1)
  return sumBy(middle, (value) => value) / middle.length
}

export const recordOf = <Key extends string, Value>(
  keys: readonly Key[],
  valueOf: (key: Key) => Value,
): Record<Key, Value> => Object.fromEntries(keys.map((key) => [key, valueOf(key)])) as Record<Key, Value>

/** Makes a value when it is first asked for. Every thread loads every table, and most use few of them. */
export function lazily<Value>(make: () => Value): () => Value {
  let value: Value | undefined
  return () => (value ??= make())
}

export const byPath = (a: { path: string }, b: { path: string }): number => compareText(a.path, b.path)
