import { existsSync, realpathSync, statSync } from 'node:fs'
import { dirname, relative, sep } from 'node:path'
import { AppError } from '../../core/model/errors.ts'
import { workTreeOf } from '../app/hook.ts'
import { absolutePath } from '../system/paths.ts'

/** Where a tool's `path` leads. */
export interface ToolPlace {
  root: string
  /** From the root. Empty for the root itself. */
  path: string
  /** The path, or the folder that holds it, if it is a file. Null at the root. */
  folder: string | null
}

/** With `mayBeNew`, it can be a file that the agent is about to write. */
export function placeAt(typed: string, mayBeNew = false): ToolPlace {
  const given = absolutePath(typed)
  const exists = existsSync(given)
  const full = exists ? realpathSync.native(given) : given
  const root = exists || mayBeNew ? workTreeOf(full) : undefined
  if (root === undefined)
    throw new AppError(
      'not-a-repository',
      exists ? `${given} lies in no git work tree.` : `There is nothing at ${given}.`,
      {
        hint: 'Give the absolute path of a file or folder in the repository.',
      },
    )
  const fromRoot = (path: string): string => relative(root, path).replaceAll(sep, '/')
  const folder = exists && statSync(full).isDirectory() ? full : dirname(full)
  return { root, path: fromRoot(full), folder: fromRoot(folder) || null }
}
