/** An agent's run is a folder of checkpoints, which stand in for commits. */
import { realpathSync, type Dirent } from 'node:fs'
import { join, sep } from 'node:path'
import { lazily } from '../../../core/model/collections.ts'
import { AppError } from '../../../core/model/errors.ts'
import { formatCount, listOfSome } from '../../../core/model/format.ts'
import { nameTest } from '../../../core/select/globs.ts'
import { MAX_SAMPLES, type Settings } from '../../../core/select/settings.ts'
import { statOf } from '../git/local/disk.ts'
import { existingPath, parseSource, unquoted, withoutCredentials, type Source } from '../git/source.ts'
import { entriesOf } from './folder.ts'

const MOST_NAMED = 8

/** A git repository, or with `checkpoints` any folder. */
export const sourceFor = (typed: string, { checkpoints }: Settings): Source =>
  checkpoints ? folderSource(typed) : parseSource(typed)

export function folderSource(typed: string): Source {
  const given = existingPath(unquoted(typed))
  if (given === undefined || !statOf(given)?.isDirectory())
    throw new AppError('bad-input', `${withoutCredentials(typed)} is no folder on this machine.`, {
      hint: 'Checkpoints are read from disk. Give the path of the folder that holds them.',
    })
  const path = realpathSync.native(given)
  // Runs of one problem have the same name, and the folder above tells them apart.
  return { identity: path, location: path, name: path.split(sep).slice(-2).join('/'), isRemote: false }
}

const naturally = lazily(() => new Intl.Collator('en', { numeric: true }).compare)

/** The folders that the glob names, from the run's root, with `checkpoint_10` after `checkpoint_9`. */
export function findCheckpoints(run: string, glob: string): { checkpoints: string[]; links: string[] } {
  const links: string[] = []
  let found = ['']
  for (const part of glob.split(/[/\\]/).filter((name) => name !== '' && name !== '.')) {
    const there = found.flatMap((folder) =>
      entriesOf(join(run, folder)).map((entry) => ({
        entry,
        path: folder ? `${folder}/${entry.name}` : entry.name,
      })),
    )
    const matching = there.filter(({ entry }) => nameTest(part)(entry.name))
    links.push(...matching.filter(({ entry }) => entry.isSymbolicLink()).map(({ path }) => path))
    found = matching.filter(({ entry }) => entry.isDirectory()).map(({ path }) => path)
    if (found.length === 0) throw noMatch(run, glob, there)
  }
  if (found.length > MAX_SAMPLES)
    throw new AppError(
      'limit',
      `${glob} matches ${formatCount(found.length)} folders, and a scan takes ${MAX_SAMPLES}.`,
      {
        hint: 'Give a narrower glob, or one run at a time.',
      },
    )
  return { checkpoints: found.map((path) => path || '.').sort(naturally()), links }
}

function noMatch(run: string, glob: string, there: { entry: Dirent; path: string }[]): AppError {
  const names = there
    .map(({ entry, path }) =>
      entry.isSymbolicLink()
        ? `${path} (a link, which is not followed)`
        : path + (entry.isDirectory() ? '/' : ''),
    )
    .sort(naturally())
  return new AppError('no-source', `No folder in ${run} matches "${glob}".`, {
    hint: `${names.length > 0 ? `There is ${listOfSome(names.slice(0, MOST_NAMED), names.length)}` : 'Nothing is there'}. The glob counts from the run's folder, one name between slashes, and needs quotes in a shell.`,
  })
}
