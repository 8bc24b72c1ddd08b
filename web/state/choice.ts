/** A parameter whose value is one of the keys of `options`. */
export const choiceIn = <Value extends string>(
  query: URLSearchParams,
  name: string,
  options: Record<Value, string>,
  fallback: NoInfer<Value>,
): Value => (Object.keys(options) as Value[]).find((value) => value === query.get(name)) ?? fallback
