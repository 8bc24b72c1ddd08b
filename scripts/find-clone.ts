import { existsSync } from 'node:fs'
import { basename, join } from 'node:path'

/** The git directory of a repository's clone, bare or not, under any of the usual names. */
export function findClone(clones: string, repository: string): string | undefined {
  const flat = repository.replace('/', '+')
  return [join(flat, 'repo'), flat, repository, repository.slice(repository.indexOf('/') + 1)]
    .flatMap((name) => [join(name, '.git'), name, `${name}.git`])
    .map((name) => join(clones, name))
    .find((path) => existsSync(join(path, 'HEAD')) || (basename(path) === '.git' && existsSync(path)))
}

/** The names that `findClone` tries, for a usage text. */
export const CLONE_NAMES = 'owner+name/repo, owner+name, owner/name or name'
