import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { compareSnapshot } from '../../scripts/conformance/compare.ts'
import { readReference } from '../../scripts/conformance/reference.ts'
import { createRepo, scratch } from '../support/repo.ts'

const repo = createRepo()
const commit = repo.commit({
  'run/a.py': 'def f(a):\n    return bool(a)\n',
  'run/a.js': 'if (a) b(() => {}, () => { if (c) while (d) e() })\n',
})
const RIGHT = {
  lines: ['all 2', 'code 2', 'clone 0', 'rule 1', 'flagged 1'],
  functions: ['1-2 cc 1 size 2'],
  hits: ['2-2 any-bool-call'],
  clones: [],
}

test.each([
  ['equal figures', { 'a.py': RIGHT }, 0.5, []],
  ['a hit too many', { 'a.py': { ...RIGHT, hits: [] } }, 0.5, ['only our hits have 2-2 any-bool-call']],
  [
    'one of two equal hits',
    { 'a.py': { ...RIGHT, hits: [...RIGHT.hits, ...RIGHT.hits] } },
    0.5,
    ["only the reference's hits have 2-2 any-bool-call"],
  ],
  ['a score that is barely off', { 'a.py': RIGHT }, 0.50001, ['ours is 0.5, not 0.50001']],
  ['a missing file', { 'a.py': RIGHT, 'b.py': RIGHT }, 0.5, [expect.stringContaining('not read')]],
])('conformance on %s', async (_, files, verbosity, differences) => {
  const snapshot = { commit, folder: 'run', scores: { verbosity }, files }
  const outcomes = await compareSnapshot(join(repo.path, '.git'), snapshot)
  expect(outcomes.flatMap((outcome) => outcome.differences)).toEqual(differences)
})

test.each([
  [['3'], []],
  [['2'], ['only our cognitive have 3', "only the reference's cognitive have 2"]],
])('conformance on the cognitive complexities %j', async (cognitive, differences) => {
  const snapshot = { commit, folder: 'run', scores: {}, files: { 'a.js': { cognitive } } }
  expect(await compareSnapshot(join(repo.path, '.git'), snapshot)).toMatchObject([{ differences }])
})

test('the reference holds as many files and functions as the README says', () => {
  const files = readReference().flatMap(({ set, files }) =>
    ['human', 'agent'].includes(set) ? Object.values(files) : [],
  )
  expect([files.length, files.flatMap(({ functions }) => functions).length]).toEqual([1128, 15_285])
})

test('without its clones, the check fails and says how to get each', () => {
  const { status, stderr } = spawnSync(process.execPath, [
    '--import',
    'tsx',
    'scripts/conformance.ts',
    scratch(),
  ])
  expect(status).toBe(2)
  expect(String(stderr).match(/git clone --bare https:\S+/g)).toHaveLength(16)
})
