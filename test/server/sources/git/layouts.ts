import * as fs from 'node:fs'
import { join } from 'node:path'
import { createRepo, git, scratch } from '../../../support/repo.ts'
import { createProject, packFile, readByGit } from './fixtures.ts'

export const project = createProject()
export const whole = readByGit(project.path)

/** A copy of the project, after these git commands. */
export function copyAfter(...commands) {
  const path = join(scratch(), 'my project')
  fs.cpSync(project.path, path, { recursive: true })
  for (const command of commands) git(path, command.split(' '))
  return path
}

export function worktree(...args) {
  const path = join(scratch(), 'linked')
  git(copyAfter(), ['worktree', 'add', '--quiet', path, ...args])
  return path
}

export function reindexed(indexVersion) {
  const path = copyAfter('gc --quiet')
  const index = packFile(join(path, '.git'), '.idx')
  fs.rmSync(index)
  git(path, ['index-pack', `--index-version=${indexVersion}`, index.replace(/idx$/, 'pack')])
  return path
}

export function withSubmodule() {
  const outer = createRepo()
  outer.git('-c', 'protocol.file.allow=always', 'submodule', '--quiet', 'add', project.path, 'lib')
  outer.commit({ 'outer.py': 'o = 1\n' })
  return outer.path
}

export function overwrite(path, content) {
  fs.rmSync(path, { force: true })
  fs.writeFileSync(path, content)
}
