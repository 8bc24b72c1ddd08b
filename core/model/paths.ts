export const fileNameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1)

export const extensionOf = (path: string): string => /\.[^./]+$/.exec(path)?.[0] ?? ''

/** The folders that hold a path, outermost first. */
export const foldersOf = (path: string): string[] =>
  [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index))

/** Each folder of a path by its name, with where that starts. */
export function folderNamesIn(path: string): [name: string, start: number][] {
  const names: [string, number][] = []
  for (let start = 0, end = path.indexOf('/'); end !== -1; start = end + 1, end = path.indexOf('/', start))
    names.push([path.slice(start, end), start])
  return names
}
