import { spawnSync } from 'node:child_process'
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratch } from '../support/repo.ts'

test.each([
  ['18.20.0', true],
  ['20.18.3', true],
  ['20.19.0', false],
  ['21.7.3', true],
  ['22.11.0', true],
  ['22.12.0', false],
  ['24.0.0', false],
])('Node %s is refused: %s', (version, isRefused) => {
  // A copy with no lock file beside it stops before it installs anything.
  const script = join(scratch(), 'scripts', 'setup.mjs')
  cpSync(new URL('../../scripts/setup.js', import.meta.url), script)
  const pretend = `data:text/javascript,Object.defineProperty(process.versions, 'node', { value: '${version}' })`
  const { stderr } = spawnSync(process.execPath, ['--import', pretend, script], { encoding: 'utf8' })
  expect(stderr).toContain(isRefused ? `and this is ${version}` : 'package-lock.json')
})

test('on Node 20 a missing compiler is named before anything is installed', () => {
  const folder = scratch()
  const script = join(folder, 'scripts', 'setup.mjs')
  cpSync(new URL('../../scripts/setup.js', import.meta.url), script)
  cpSync(new URL('../../package-lock.json', import.meta.url), join(folder, 'package-lock.json'))
  const pretend = "data:text/javascript,Object.defineProperty(process.versions, 'node', { value: '20.19.0' })"
  const { stderr } = spawnSync(process.execPath, ['--import', pretend, script], {
    encoding: 'utf8',
    env: { PATH: folder },
  })
  expect(stderr).toContain('lacks python3, make, c++. Install them, or use Node 22')
})
