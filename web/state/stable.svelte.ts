/**
 * Plain data that stays the same object for as long as it is equal. A request made from the address goes through this,
 * or else a change to any other parameter would send it again.
 */
export function stable<Value>(read: () => Value): { readonly current: Value } {
  const text = $derived(JSON.stringify(read()))
  const value = $derived(JSON.parse(text) as Value)
  return {
    get current() {
      return value
    },
  }
}
