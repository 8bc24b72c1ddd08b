import picomatch from 'picomatch/posix.js'

export type PathTest = (path: string) => boolean

/** As in .gitignore: a pattern with no slash before its end matches at any depth. */
function anchored(pattern: string): string {
  const bare = pattern.replace(/\/$/, '')
  return bare.includes('/') ? bare.replace(/^\.?\//, '') : `**/${bare}`
}

/** Matches the files that any of the globs names, and all files in the folders that it names. */
export function anyGlob(globs: string[]): PathTest {
  const patterns = globs.map((glob) => (/^\.?\/?$/.test(glob) ? '**' : anchored(glob)))
  return picomatch(
    patterns.flatMap((pattern) => [pattern, `${pattern}/**`]),
    { dot: true },
  )
}

/** A .gitattributes pattern, which never matches a folder's files by the folder's name. */
export function attributePattern(pattern: string): PathTest {
  if (pattern === '' || pattern.endsWith('/') || pattern.startsWith('!')) return () => false
  return picomatch(anchored(pattern).replace(/(?<!\\)[()|]/g, '\\$&'), {
    dot: true,
    nobrace: true,
    noextglob: true,
    posix: true,
  })
}
