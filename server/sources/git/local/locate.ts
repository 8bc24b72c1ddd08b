import { realpathSync } from 'node:fs'
import { basename, dirname, join, relative, resolve, sep } from 'node:path'
import { AppError } from '../../../../core/model/errors.ts'
import { linesOf, statOf } from './disk.ts'

/** Where a local repository keeps its parts. */
export interface Location {
  /** The real path of what is to be scanned: a work tree, a folder within one, or a bare repository. */
  path: string
  /** Holds HEAD. */
  gitDir: string
  /** Holds objects and refs. It differs from `gitDir` in a linked worktree. */
  commonDir: string
  /** The scanned folder from the root, with a final slash; empty at the root. */
  folder: string
}

const HINT = 'Give the path of a folder that git tracks, or an http(s) URL.'

/** Looks for a repository at the path and then above it, as git does. */
export function locate(given: string): Location {
  const stats = statOf(given)
  if (!stats)
    throw new AppError('not-a-repository', `There is nothing at ${given}.`, {
      hint: `Check the spelling. ${HINT}`,
    })
  if (!stats.isDirectory())
    throw new AppError('not-a-repository', `${given} is a file, not a folder.`, { hint: HINT })
  const path = realpathSync.native(given)
  for (let root = path; ; root = dirname(root)) {
    const location = workTreeAt(root, path) ?? bareAt(root)
    if (location) return location
    if (root === dirname(root)) break
  }
  throw new AppError('not-a-repository', `${given} is not a git repository, nor inside one.`, {
    hint: `${HINT} To start one, run \`git init\` there and commit.`,
  })
}

function workTreeAt(root: string, path: string): Location | undefined {
  const dotGit = join(root, '.git')
  const pointer = /^gitdir: (.+)/.exec(linesOf(dotGit)[0] ?? '')?.[1]
  const dirs = gitDirsAt(pointer ? resolve(root, pointer) : dotGit)
  if (pointer && !dirs) {
    throw new AppError('not-a-repository', `${dotGit} points to ${pointer}, where there is no repository.`, {
      hint: 'If the repository was moved, run `git worktree repair` in it.',
    })
  }
  const folder = path === root ? '' : `${relative(root, path).replaceAll(sep, '/')}/`
  return dirs && { ...dirs, path, folder }
}

function bareAt(root: string): Location | undefined {
  const dirs = gitDirsAt(root)
  // A work tree and its `.git` are one repository.
  return dirs && { ...dirs, path: basename(root) === '.git' ? dirname(root) : root, folder: '' }
}

function gitDirsAt(path: string): Pick<Location, 'gitDir' | 'commonDir'> | undefined {
  if (!/^(ref:|[0-9a-f]{40})/.test(linesOf(join(path, 'HEAD'))[0] ?? '')) return undefined
  // The paths that a repository keeps are relative to where it really is, not to a link to it.
  const gitDir = realpathSync.native(path)
  const commonDir = resolve(gitDir, linesOf(join(gitDir, 'commondir'))[0] ?? '.')
  return statOf(join(commonDir, 'objects'))?.isDirectory() ? { gitDir, commonDir } : undefined
}
