const withoutVersion = (part: string): string => part.replace(/-\d+$/, '')

/**
 * The parts of an engine, as in `scope-1+python-1`, that another engine has in another version.
 * A scan of more languages names more parts, which is no difference.
 */
export function disputedParts(engine: string, others: string[]): string[] {
  const otherParts = others.flatMap((other) => other.split('+'))
  return engine
    .split('+')
    .filter((part) =>
      otherParts.some((other) => other !== part && withoutVersion(other) === withoutVersion(part)),
    )
}
