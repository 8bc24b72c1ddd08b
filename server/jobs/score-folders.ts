/** Scores plain folders, which have no commits and no dates. */
import { join, posix } from 'node:path'
import type { Contents } from '../../core/model/files.ts'
import { Scope, type RepoPolicy } from '../../core/select/scope.ts'
import type { Settings } from '../../core/select/settings.ts'
import { findUnmatchedGlobs, type UnmatchedGlob } from '../../core/select/unmatched-globs.ts'
import { FolderFiles, listFolder, type FolderListing } from '../sources/folders/folder.ts'
import { FileReader, holdsCode } from './file-reader.ts'
import { Measurer } from './measurer.ts'
import { nothingToScore } from './nothing-to-score.ts'
import { isPolicyFile, readRepoPolicy } from './repo-policy.ts'
import type { JobContext } from './running.ts'

export interface ScoredFolders {
  contents: Contents[]
  policy: RepoPolicy
  unmatchedGlobs: UnmatchedGlob[]
  /** From the root. They were not followed. */
  links: string[]
  parsed: number
}

/** The last folder's `slopeline.json` holds for all, as the head's does in a history. */
export async function scoreFolders(
  job: JobContext,
  root: string,
  folders: string[],
  settings: Settings,
): Promise<ScoredFolders> {
  const source = new FolderFiles()
  const listings = folders.map((folder, done) => {
    job.watcher.report({ phase: 'sampling', done, total: folders.length })
    return listFolder(join(root, folder))
  })
  const last = listings.at(-1) as FolderListing
  const policy = readRepoPolicy(source, source.revisionOf(last, isPolicyFile))
  const scope = new Scope(settings, policy)
  const revisions = listings.map((listing) =>
    source.revisionOf(listing, (path, readStart) => holdsCode(path, readStart, scope)),
  )
  const measurer = new Measurer(job, new FileReader(job, source, scope))
  const contents = await measurer.measureRevisions(revisions)
  if (contents.every(({ files }) => files.length === 0))
    throw nothingToScore(
      last.paths,
      contents.flatMap(({ skipped }) => skipped),
      settings,
    )
  // A link in a virtual environment or the like hides nothing that would be scored.
  const links = listings.flatMap((listing, position) =>
    listing.links
      .filter((path) => !scope.place(`${path}/a.py`)?.skip)
      .map((path) => posix.join(folders[position] ?? '', path)),
  )
  return {
    contents,
    policy,
    unmatchedGlobs: findUnmatchedGlobs(settings, policy, revisions),
    links,
    parsed: measurer.parsed,
  }
}
