import type { GitHistory, GitRevision } from '../sources/git/history.ts'
import type { FileReader } from './file-reader.ts'

export type RevisionTest = (revision: GitRevision) => boolean

/** Which commits change code. */
export interface SourceChanges {
  /** Samples are picked from these: those that change the paper's files, or in a project of scripts alone, a script. */
  changesSource: RevisionTest
  changesScript: RevisionTest
}

export function sourceChangesIn(
  history: GitHistory,
  reader: FileReader,
  changesPapersFile: RevisionTest = (revision) => history.changes(revision, reader.scope.isSource),
): SourceChanges {
  const changesScript: RevisionTest = ({ previousTree, folderTree }) =>
    reader.scriptsAmong(history.changedFiles(previousTree, folderTree).flat()).length > 0
  // A Podfile or a release script does not make a project in another language one that we can score.
  const isAllScripts =
    !history.revisions().some(changesPapersFile) &&
    reader.scriptsAmong(history.at(history.head).files()).some(({ role }) => role === 'product')
  return { changesSource: isAllScripts ? changesScript : changesPapersFile, changesScript }
}
