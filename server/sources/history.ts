/** Where code comes from. Measuring files and reading a repository's policy need no more of a source than this. */

/** One version of one file. */
export interface FileRef {
  path: string
  /** A hash of its content. */
  blob: string
}

/** The code at one moment, such as a commit or the files on disk. */
export interface Revision {
  /** Those in the scanned folder, with paths that count from it. */
  files: () => FileRef[]
  /** The blob at a path that counts from the root, since policy files can lie above the scanned folder. */
  find: (path: string) => string | undefined
}

export interface FileSource {
  /** The scanned folder from the root, with a final slash; empty at the root. */
  folder: string
  read: (file: FileRef) => Uint8Array
}

export interface History extends FileSource {
  /** Oldest first. */
  revisions: () => Revision[]
}
