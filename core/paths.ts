export const fileNameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1)

export const extensionOf = (path: string): string => /\.[^./]+$/.exec(path)?.[0] ?? ''
