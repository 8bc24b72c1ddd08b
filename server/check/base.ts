/** What a change is compared with. */
import { unique } from '../../core/collections.ts'
import { AppError } from '../../core/errors.ts'
import type { LocalStore } from '../git/local.ts'
import { mergeBase } from '../git/merge-base.ts'
import { looksLikeId, shortNameOf } from '../git/revision.ts'

export interface Base {
  ref: string
  /** Where that ref stands now. */
  tip: string
  /** Where the change left it. */
  mergeBase: string
}

const USUAL_BRANCHES = ['main', 'master', 'trunk', 'develop']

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
    ? notFetched(
        store,
        message,
        'main',
        ' If it is not called main, use its name, and give it to --base too.',
      )
    : new AppError('unknown-ref', message, {
        hint: `Name it with --base: ${branches.slice(0, 8).map(shortNameOf).join(', ') || 'any commit will do'}.`,
      })
}

/** A CI checkout has `origin/main` and no `main`, so a name is looked for among the remotes' branches too. */
function resolveBase(store: LocalStore, name: string): ReturnType<LocalStore['resolve']> {
  const remotes = remotesOf(store)
  try {
    return store.resolve(name)
  } catch (error) {
    if (!(error instanceof AppError) || error.code !== 'unknown-ref') throw error
    const fetched = remotes
      .map((remote) => `refs/remotes/${remote}/${name}`)
      .find((ref) => store.refs.resolve(ref).id)
    if (fetched) return store.resolve(fetched)
    throw remotes.length > 0 ? notFetched(store, error.message, name, ' Or check the spelling.') : error
  }
}

function notFetched(store: LocalStore, message: string, ref: string, more = ''): AppError {
  const remotes = remotesOf(store)
  const named = remotes.find((name) => ref.startsWith(`${name}/`))
  const remote = named ?? remotes[0] ?? 'origin'
  const branch = ref.slice(named ? named.length + 1 : 0).replace(/[~^].*/, '')
  const refspec = looksLikeId(branch) ? branch : `+refs/heads/${branch}:refs/remotes/${remote}/${branch}`
  return new AppError('missing-object', message, {
    hint: `Fetch it with \`git fetch ${store.isShallow ? '--unshallow ' : ''}${remote} ${refspec}\`; in GitHub Actions, give actions/checkout \`fetch-depth: 0\`.${more}`,
  })
}
