import { remembered } from '../../../../core/model/collections.ts'
import { idOf, type GitObject, type ObjectReader } from '../objects.ts'

/** Objects that exist only in memory, in front of a repository's own. */
export class Overlay implements ObjectReader {
  readonly idBytes: number
  private readonly beneath: ObjectReader
  private readonly added = new Map<string, GitObject>()

  constructor(beneath: ObjectReader) {
    this.beneath = beneath
    this.idBytes = beneath.idBytes
  }

  find = (id: string): GitObject | undefined => this.added.get(id) ?? this.beneath.find(id)

  idsStartingWith = (prefix: string): string[] => this.beneath.idsStartingWith(prefix)

  add(object: GitObject): string {
    const id = idOf(object, this.idBytes)
    this.added.set(id, object)
    return id
  }

  /** A commit of these blobs, by path. A path is given as its bytes, one character each. */
  commit(blobs: Map<string, string>): string {
    const folders = new Map<string, string[]>([['', []]])
    const enter = (mode: string, path: string, id: string): void => {
      const start = path.lastIndexOf('/') + 1
      const entry = `${mode} ${path.slice(start)}\0${Buffer.from(id, 'hex').toString('latin1')}`
      folders.get(path.slice(0, start))?.push(entry)
    }
    const treeOf = (folder: string): string =>
      this.add({ type: 'tree', bytes: Buffer.from(folders.get(folder)?.join('') ?? '', 'latin1') })
    for (const [path, blob] of blobs) {
      for (const { index } of path.matchAll(/\//g)) remembered(folders, path.slice(0, index + 1), () => [])
      enter('100644', path, blob)
    }
    // Each folder was listed after the one that holds it, so this closes the innermost first.
    for (const folder of [...folders.keys()].slice(1).reverse())
      enter('40000', folder.slice(0, -1), treeOf(folder))
    return this.add({ type: 'commit', bytes: Buffer.from(`tree ${treeOf('')}\n`) })
  }
}
