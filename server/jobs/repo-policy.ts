import { decodeSource } from '../../core/facts/syntax/text.ts'
import { CONFIG_FILE, parseConfig } from '../../core/input/config.ts'
import { fileNameOf, foldersOf } from '../../core/model/paths.ts'
import { ATTRIBUTES_FILE, type RepoFile } from '../../core/select/attributes.ts'
import type { RepoPolicy } from '../../core/select/scope.ts'
import type { FileSource, Revision } from '../sources/history.ts'

/** Reads a revision's `.gitattributes` files, and the `slopeline.json` nearest to the scanned folder. */
export function readRepoPolicy(source: FileSource, revision: Revision): RepoPolicy {
  const { folder } = source
  const fileIn =
    (name: string) =>
    (holder: string): RepoFile[] => {
      const path = holder + name
      const blob = revision.find(path)
      return blob ? [{ folder: holder, text: decodeSource(source.read({ path, blob })) ?? '' }] : []
    }
  const foldersAbove = ['', ...foldersOf(folder).map((path) => `${path}/`)]
  const foldersBelow = revision
    .files()
    .filter(({ path }) => path !== ATTRIBUTES_FILE && fileNameOf(path) === ATTRIBUTES_FILE)
    .map(({ path }) => folder + path.slice(0, -ATTRIBUTES_FILE.length))
  const config = foldersAbove.flatMap(fileIn(CONFIG_FILE)).at(-1) ?? { folder: '', text: '' }
  return {
    folder,
    attributes: [...foldersAbove, ...foldersBelow].flatMap(fileIn(ATTRIBUTES_FILE)),
    config: { ...parseConfig(config.text, config.folder + CONFIG_FILE), folder: config.folder },
  }
}

export const isPolicyFile = (path: string): boolean =>
  [CONFIG_FILE, ATTRIBUTES_FILE].includes(fileNameOf(path))
