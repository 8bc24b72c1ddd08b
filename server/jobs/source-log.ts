import { remembered, unique } from '../../core/model/collections.ts'
import type { Scope } from '../../core/select/scope.ts'
import type { ChangeLog } from '../../db/parts.ts'
import type { GitHistory, GitRevision } from '../sources/git/history.ts'
import { sourceStep } from './activity.ts'

/** Which source files each commit changed. A rescan starts from the last scan's, and compares only the trees of new commits. */
export class SourceLog {
  private readonly known: Map<string, ChangeLog['commits'][number][1]>

  /** `key` is equal for all scopes that choose the same files. */
  constructor(
    private readonly history: GitHistory,
    private readonly scope: Scope,
    private readonly key: string,
    earlier?: ChangeLog,
  ) {
    this.known = new Map(earlier?.key === key ? earlier.commits : [])
  }

  /** It stops at the first source file. */
  changesSource = (revision: GitRevision): boolean =>
    remembered(this.known, keyOf(revision), () => this.history.changes(revision, this.scope.isSource)) !==
    false

  /** Of a commit that changes source. */
  pathsOf = (revision: GitRevision): string[] => {
    const known = this.known.get(keyOf(revision))
    if (Array.isArray(known)) return known
    const { near, far } = sourceStep(this.history, this.scope, revision)
    const paths = unique([...near, ...far].map(({ path }) => path))
    this.known.set(keyOf(revision), paths)
    return paths
  }

  /** Without the commits that have left the history. */
  save(): ChangeLog {
    const current = new Set(this.history.revisions().map(keyOf))
    return { key: this.key, commits: [...this.known].filter(([commit]) => current.has(commit)) }
  }
}

/** The oldest commit of a shallow clone seems to add every file, until the clone is deepened. */
const keyOf = ({ id, previousTree }: GitRevision): string => (previousTree ? id : `${id} as the first`)
