/** What a change is compared with. */
import { unique } from '../../../core/model/collections.ts'
import { AppError } from '../../../core/model/errors.ts'
import type { LocalStore } from '../../sources/git/local/store.ts'
import { mergeBase } from '../../sources/git/merge-base.ts'
import { fullNamesOf, isFullId, parseRevision, shortNameOf } from '../../sources/git/revision.ts'

export interface Base {
  ref: string
  /** Where that ref stands now. */
  tip: string
  /** Where the change left it. */
  mergeBase: string
}

const USUAL_BRANCHES = ['main', 'master', 'trunk', 'develop']
const BRANCHES_NAMED = 8

/** `heads` has more than one commit while a merge is under way. */
export function findBase(store: LocalStore, given: string | undefined, heads: string[]): Base {
  const { head: tip, refName: ref } = resolveBase(store, given ?? defaultBranch(store))
  const common = mergeBase(store, tip, heads)
  if (common) return { ref, tip, mergeBase: common }
  throw store.isShallow
    ? notFetched(store, `This shallow clone does not reach back to where the change left ${ref}.`, ref)
    : new AppError('unknown-ref', `The change shares no history with ${ref}.`, {
        hint: 'Name the branch that it will be merged into with --base.',
      })
}

/** `origin` first. */
function remotesOf({ config }: LocalStore): string[] {
  const names = Array.from(config.matchAll(/^\s*\[remote "(.+?)"\]/gm), ([, name = '']) => name)
  return unique([...names.filter((name) => name === 'origin'), ...names])
}

function defaultBranch(store: LocalStore): string {
  const { refs } = store
  const remotes = remotesOf(store)
  const branches = refs.branches()
  const candidates = [
    ...remotes.flatMap((remote) =>
      ['HEAD', ...USUAL_BRANCHES].map((name) => `refs/remotes/${remote}/${name}`),
    ),
    ...USUAL_BRANCHES.map((name) => `refs/heads/${name}`),
    // The only branch of a clone may be the change itself, and would pass every check.
    ...(remotes.length === 0 && branches.length === 1 ? branches : []),
  ]
  const found = candidates.find((name) => refs.resolve(name).id)
  if (found) return found
  const message = 'The default branch is not in this repository, or goes by an unusual name.'
  throw remotes.length > 0
    ? notFetched(store, message, '', ' If its name is unusual, give that to --base.')
    : new AppError('unknown-ref', message, {
        hint: `Name it with --base: ${branches.slice(0, BRANCHES_NAMED).map(shortNameOf).join(', ') || 'any commit will do'}.`,
      })
}

/** A CI checkout has `origin/main` and no `main`, so a name is looked for among the remotes' branches too. */
function resolveBase(store: LocalStore, text: string): ReturnType<LocalStore['resolve']> {
  const { name, steps } = parseRevision(text)
  const exists = (ref: string): boolean => Boolean(store.refs.resolve(ref).id)
  try {
    return store.resolve(text)
  } catch (error) {
    // Where the name exists, the fault is in the steps after it, and no fetch would help.
    if (!(error instanceof AppError) || error.code !== 'unknown-ref' || fullNamesOf(name).some(exists))
      throw error
    const remotes = remotesOf(store)
    const fetched = remotes.map((remote) => `refs/remotes/${remote}/${shortNameOf(name)}`).find(exists)
    if (fetched) return store.resolve(fetched + steps)
    throw remotes.length > 0 ? notFetched(store, error.message, text, ' Or check the spelling.') : error
  }
}

function notFetched(store: LocalStore, message: string, ref: string, more = ''): AppError {
  return new AppError('missing-object', message, {
    hint: `Fetch it with \`${fetchCommand(store, ref)}\`; in GitHub Actions, give actions/checkout \`fetch-depth: 0\`.${more}`,
  })
}

/** A name may be a branch, a tag or the start of an id, so only a whole id can be asked for by itself. */
function fetchCommand(store: LocalStore, ref: string): string {
  const name = shortNameOf(parseRevision(ref).name)
  const remotes = remotesOf(store)
  const remote = remotes.find((each) => name.startsWith(`${each}/`)) ?? remotes[0] ?? 'origin'
  const wanted = isFullId(name, store.objects.idBytes)
    ? `${remote} ${name}`
    : `--tags ${remote} "+refs/heads/*:refs/remotes/${remote}/*"`
  return `git fetch ${store.isShallow ? '--unshallow ' : ''}${wanted}`
}
