export const fileNameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1)

export const extensionOf = (path: string): string => /\.[^./]+$/.exec(path)?.[0] ?? ''

/** The folders that hold a path, outermost first. */
export const foldersOf = (path: string): string[] =>
  [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index))
