import { decodeSource } from '../../core/facts/syntax/text.ts'
import { CONFIG_FILE, parseConfig } from '../../core/input/config.ts'
import { fileNameOf, foldersOf } from '../../core/model/paths.ts'
import { ATTRIBUTES_FILE, type RepoFile } from '../../core/select/attributes.ts'
import type { RepoPolicy } from '../../core/select/scope.ts'
import { readCommit } from '../sources/git/commit.ts'
import { readObject, type Repository } from '../sources/git/objects.ts'
import { Trees } from '../sources/git/tree.ts'

/** Reads the scanned commit's `.gitattributes` files, and the `slopeline.json` nearest to the scanned folder. */
export function readRepoPolicy({ objects, head, folder }: Repository): RepoPolicy {
  const trees = new Trees(objects)
  const { tree } = readCommit(objects, head)
  const fileIn =
    (name: string) =>
    (holder: string): RepoFile[] => {
      const blob = trees.find(tree, holder + name)
      return blob
        ? [{ folder: holder, text: decodeSource(readObject(objects, blob, 'blob', holder + name)) ?? '' }]
        : []
    }
  const foldersAbove = ['', ...foldersOf(folder).map((path) => `${path}/`)]
  const foldersBelow = trees
    .files(trees.find(tree, folder))
    .filter(({ path }) => path !== ATTRIBUTES_FILE && fileNameOf(path) === ATTRIBUTES_FILE)
    .map(({ path }) => folder + path.slice(0, -ATTRIBUTES_FILE.length))
  const config = foldersAbove.flatMap(fileIn(CONFIG_FILE)).at(-1) ?? { folder: '', text: '' }
  return {
    folder,
    attributes: [...foldersAbove, ...foldersBelow].flatMap(fileIn(ATTRIBUTES_FILE)),
    config: { ...parseConfig(config.text, config.folder + CONFIG_FILE), folder: config.folder },
  }
}
