import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scan } from '../../../server/library/index.ts'
import { functionWithCc, plainLines } from '../../support/code.ts'
import { scratch } from '../../support/repo.ts'
import { CHECKPOINTS, runWith } from '../../support/runs.ts'
import { column, repoWith } from '../../support/scan.ts'
import { csvRows, newDb, scanJson, slopeline } from '../../support/slopeline.ts'

const app = (cc) => ({ 'app.py': functionWithCc('route', cc) + functionWithCc('helper', 4) })

test('every checkpoint is a sample, in natural order, with no commit or date', async () => {
  const run = runWith(...[4, 4, 5, 6, 7, 8, 9, 9, 9, 16].map(app))
  const result = await scanJson([run, '--checkpoints', CHECKPOINTS])
  expect(column(result.samples, 'revision')).toEqual(
    Array.from({ length: 10 }, (_, at) => `checkpoint_${at + 1}/snapshot`),
  )
  expect(result.samples[1]).toMatchObject({ commit: null, committed_at: null, delta_loc: 0 })
  expect(result).toMatchObject({
    head: null,
    recent: null,
    eight_week_delta_loc: null,
    priorities: [{ name: 'route', edits: null, caused_by: null }],
  })
  expect(result.alerts).toContainEqual(
    expect.objectContaining({ kind: 'complexity-crossing', name: 'route', opened_commit: null }),
  )
  const outputs = await Promise.all(
    ['table', 'markdown'].map((format) =>
      slopeline(['scan', run, '--checkpoints', CHECKPOINTS, '--format', format]),
    ),
  )
  expect(JSON.stringify([result, outputs])).not.toContain('1970')
  expect((await scan(run, { checkpoints: CHECKPOINTS, db: newDb() })).samples).toEqual(result.samples)
})

test('a link is not followed, and is named', async () => {
  const [run, outside] = [runWith(app(4)), scratch()]
  mkdirSync(join(outside, 'snapshot'))
  writeFileSync(join(outside, 'snapshot/secret.py'), plainLines(50))
  symlinkSync(outside, join(run, 'checkpoint_2'))
  symlinkSync(join(outside, 'snapshot/secret.py'), join(run, 'checkpoint_1/snapshot/secret.py'))
  const { samples, warnings } = await scanJson([run, '--checkpoints', CHECKPOINTS])
  expect(column(samples, 'files')).toEqual([1])
  expect(warnings).toMatchObject([
    { message: expect.stringContaining('checkpoint_2 and checkpoint_1/snapshot/secret.py') },
  ])
})

test.each([
  [['--checkpoints', 'step_*'], 'There is checkpoint_1/'],
  [['--checkpoints', 'checkpoint_*/code'], 'There is checkpoint_1/snapshot/'],
  [['--checkpoints', CHECKPOINTS, '--since', '1y'], 'no commits or dates'],
  [['--checkpoints', CHECKPOINTS, '--list', 'commits'], 'no commits to list'],
])('%j cannot run', async (flags, words) => {
  expect(await slopeline(['scan', runWith(app(4)), ...flags])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(words),
  })
})

test('inspect takes a plain folder, also one that lies untracked in a repository', async () => {
  const repo = repoWith({ 'a.py': plainLines(1) })
  repo.write({ 'draft/b.py': plainLines(2) })
  const pathsIn = async (folder) =>
    column(csvRows((await slopeline(['inspect', folder, '--format', 'csv'])).stdout), 'path')
  expect([await pathsIn(runWith(app(4))), await pathsIn(join(repo.path, 'draft'))]).toEqual([
    ['checkpoint_1/snapshot/app.py'],
    ['b.py'],
  ])
})

test('a study compares groups, and its list of repositories repeats it after they have moved on', async () => {
  const db = newDb()
  const humans = [2, 3, 4, 5].map((cc) => repoWith(app(cc), app(cc + 1), app(cc + 2)))
  const agents = [12, 14, 16, 18].map((cc) => runWith(app(4), app(9), app(cc)))
  const rows = [
    ...humans.map(({ path }) => `${path};human;`),
    ...agents.map((path, at) => `${path};${at ? 'a&b' : 'A&b'};${CHECKPOINTS}`),
  ]
  const list = `\ufeffRepository;Group;Checkpoints\r\n${rows.join('\r\n')}\r\n`
  const compare = async (input, ...flags) =>
    (await slopeline(['compare', '--from', '-', ...flags], { db, input })).stdout
  const study = JSON.parse(await compare(list, '--format', 'json'))
  expect(study.groups).toContainEqual({
    group: 'human',
    figure: 'erosion',
    n: 4,
    mean: 0,
    sd: 0,
    median: 0,
    rose: 0,
  })
  expect(study.differences).toContainEqual(
    expect.objectContaining({
      group: 'human',
      other: 'A&b',
      figure: 'erosion',
      p: expect.closeTo(0.02107, 5),
      delta: -1,
    }),
  )
  expect(study.methods).toMatch(/8 histories \(human: 4, A&b: 4\) with Slopeline \d.*arXiv 2603\.24755.*Mann/)
  expect(await compare(list, '--format', 'latex', '--list', 'groups')).toContain(
    'A\\&b & erosion\\_slope & 4 &',
  )
  expect(await compare(list, '--format', 'markdown')).toContain('## Differences')

  const pinned = await compare(list, '--format', 'csv')
  humans[0].commit(app(30))
  expect(await compare(pinned, '--format', 'csv')).toBe(pinned)
})

test('with too few it says so, and one that fails does not stop the rest', async () => {
  const input = `repo,group\n${repoWith(app(4)).path},a\n${repoWith(app(12)).path},b\n/nowhere/at/all,b\n`
  expect(await slopeline(['compare', '--from', '-'], { input })).toMatchObject({
    code: 2,
    stdout: expect.stringContaining('Too few to test'),
    stderr: expect.stringContaining('nothing at /nowhere/at/all'),
  })
})
