import picomatch from 'picomatch/posix.js'

export type PathTest = (path: string) => boolean

/**
 * As in .gitignore: a pattern with no slash before its end matches at any depth,
 * and the marks of regular expressions stand for themselves, as in `app/(shop)/+page.ts`.
 */
function anchored(pattern: string): string {
  const bare = pattern.replace(/\/$/, '').replace(/(?<!\\)[()|+"]/g, '\\$&')
  const rooted = bare.includes('/') ? bare.replace(/^\.?\//, '') : `**/${bare}`
  // Picomatch would let `a/**` match a file named `a`.
  return rooted.replace(/\/\*\*$/, '/**/*')
}

/** The glob that names just this path. */
export const globOf = (path: string): string => `/${path.replace(/[\\*?[\]{}]/g, '\\$&')}`

/** Matches the files that any of the globs names, and all files in the folders that it names. */
export function anyGlob(globs: string[]): PathTest {
  const patterns = globs.map((glob) => (/^\.?\/?$/.test(glob) ? '**' : anchored(glob)))
  return picomatch(
    patterns.flatMap((pattern) => [pattern, `${pattern}/**`]),
    { dot: true, noextglob: true, posix: true },
  )
}

/** A .gitattributes pattern, which never matches a folder's files by the folder's name. */
export function attributePattern(pattern: string): PathTest {
  if (pattern === '' || pattern.endsWith('/') || /^(!|\.\/)/.test(pattern)) return () => false
  return picomatch(anchored(pattern), {
    dot: true,
    nobrace: true,
    noextglob: true,
    posix: true,
  })
}
