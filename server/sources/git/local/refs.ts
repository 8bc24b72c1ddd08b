import { readdirSync } from 'node:fs'
import { join, sep } from 'node:path'
import { compareText, unique } from '../../../../core/model/collections.ts'
import { AppError, systemCodeOf } from '../../../../core/model/errors.ts'
import { corrupt } from '../objects.ts'
import { bytesOf, ifPresent, linesOf } from './disk.ts'
import type { Location } from './locate.ts'
import { runGit } from './run-git.ts'

export interface Ref {
  name: string
  id: string | undefined
}

export interface Refs {
  /** Follows symbolic refs to the last name, and gives its id if it has one. */
  resolve: (fullName: string) => Ref
  branches: () => string[]
}

const MAX_SYMBOLIC_DEPTH = 8
const ID = /^([0-9a-f]{64}|[0-9a-f]{40})\b/
const SHARED_BY_WORKTREES = /^refs\/(?!bisect\/|worktree\/|rewritten\/)/
// Anything else would name a file that is no ref, or mean more than a name to git.
const isRefName = (name: string): boolean =>
  /^([A-Z_]*HEAD|refs\/.+)$/.test(name) && !/\.\.|[\\:^~]|@\{|\.lock$/.test(name)

/** Refs kept as loose files and in `packed-refs`. */
export function fileRefs({ gitDir, commonDir }: Location): Refs {
  const packed = new Map(
    linesOf(join(commonDir, 'packed-refs'))
      .filter((line) => ID.test(line))
      .map((line) => [line.slice(line.indexOf(' ') + 1), line]),
  )
  const valueOf = (name: string): string | undefined => {
    if (!isRefName(name)) return undefined
    const folder = SHARED_BY_WORKTREES.test(name) ? commonDir : gitDir
    return bytesOf(join(folder, name))?.toString() ?? packed.get(name)
  }
  return {
    resolve: (fullName) => {
      let name = fullName
      for (let depth = 0; depth < MAX_SYMBOLIC_DEPTH; depth++) {
        const value = valueOf(name)
        const id = ID.exec(value ?? '')?.[1]
        if (id || value === undefined) return { name, id }
        // A crash can leave an empty file, and the packed value beneath it is out of date.
        if (!value.startsWith('ref:')) break
        name = value.slice('ref:'.length).trim()
      }
      throw corrupt(`the ref ${name} is broken`)
    },
    branches: () => {
      const folder = join(commonDir, 'refs', 'heads')
      const loose = ifPresent(() => readdirSync(folder, { recursive: true, encoding: 'utf8' })) ?? []
      return unique([...packed.keys(), ...loose.map((name) => `refs/heads/${name.replaceAll(sep, '/')}`)])
        .filter((name) => name.startsWith('refs/heads/') && ID.test(valueOf(name) ?? ''))
        .sort(compareText)
    },
  }
}

/** Refs in the reftable format, which only the installed git can read. */
export function reftableRefs({ gitDir }: Location): Refs {
  const git = (...args: string[]): string | undefined => {
    try {
      return runGit(gitDir, args).toString().trim()
    } catch (cause) {
      const isQuietNo = systemCodeOf(cause) === '' && (cause as { status?: number }).status === 1
      if (isQuietNo) return undefined
      throw new AppError(
        'not-a-repository',
        'This repository keeps its refs as a reftable, and git could not read it.',
        {
          hint: 'Put git 2.45 or later on the PATH, or scan the remote URL instead.',
          cause,
        },
      )
    }
  }
  return {
    resolve: (name) => {
      const id = isRefName(name) ? git('rev-parse', '--quiet', '--verify', name) : undefined
      const branch = name === 'HEAD' ? git('symbolic-ref', '--quiet', name) : undefined
      return { name: branch ?? name, id }
    },
    branches: () =>
      git('for-each-ref', '--format=%(refname)', 'refs/heads')?.split('\n').filter(Boolean) ?? [],
  }
}
