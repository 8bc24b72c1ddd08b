import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { clonedFunctions, functionWithCc, plainLines } from '../../support/code.ts'
import { createRepo } from '../../support/repo.ts'
import { column, repoWith } from '../../support/scan.ts'
import { newDb, scanJson } from '../../support/slopeline.ts'

const on = (day, subject = 'Change') => ({ date: `${day}T12:00:00Z`, subject })

test('edits are followed through a rename, a sweeping commit is none, and what is dormant is dropped', async () => {
  const repo = createRepo()
  const app = (cc, before = 0) => plainLines(before) + functionWithCc('route', cc)
  repo.commit(
    { 'app.py': app(4), 'old.py': functionWithCc('dormant', 40), 'form.py': plainLines(1) },
    on('2021-01-01'),
  )
  const tangling = repo.commit({ 'app.py': app(12) }, on('2021-06-01'))
  repo.commit({ 'app.py': app(13), 'form.py': plainLines(2) }, on('2024-01-01', 'fix: a crash'))
  repo.commit({ 'app.py': app(13, 5), 'form.py': plainLines(3) }, on('2024-02-01', 'Add a prefix'))
  repo.commit({ 'app.py': null, 'pkg/app.py': app(13, 5) }, on('2024-03-01'))
  repo.commit({ 'pkg/app.py': app(14, 5), 'form.py': plainLines(4) }, on('2024-04-01'))
  const sweep = Object.fromEntries(
    Array.from({ length: 51 }, (_, at) => [`many/m${at}.py`, plainLines(1, `v${at}`)]),
  )
  repo.commit({ ...sweep, 'pkg/app.py': app(15, 5) }, on('2024-05-01', 'Fix everything'))
  const { priorities, coupling } = await scanJson([repo.path, '--samples', '2'])
  expect(priorities).toMatchObject([
    {
      name: 'route',
      path: 'pkg/app.py',
      edits: 2,
      fixes: 1,
      last_edited_at: '2024-04-01T12:00:00Z',
      caused_by: tangling,
    },
  ])
  expect(coupling).toContainEqual(
    expect.objectContaining({ path: 'form.py', partner: 'pkg/app.py', together: 3, share: 1 }),
  )
})

test('the commit that wrote a copy is blamed, through a rename, and holds still as the samples move', async () => {
  const [db, repo] = [newDb(), repoWith({ 'io.py': clonedFunctions(2) }, { 'other.py': plainLines(1) })]
  repo.commit({ 'io.py': clonedFunctions(2) + plainLines(30) }, { subject: 'Add constants' })
  const third = repo.commit({ 'io.py': clonedFunctions(3) + plainLines(30) })
  repo.commit({ 'io.py': null, 'files.py': clonedFunctions(3) + plainLines(30) })
  const found = async () =>
    (await scanJson([repo.path, '--samples', '3', '--find-commits'], { db })).alerts.find(
      ({ kind }) => kind === 'third-copy',
    )
  const { id, caused_by } = await found()
  for (const lines of [2, 3, 4, 5, 6, 7]) repo.commit({ 'other.py': plainLines(lines) })
  expect(caused_by).toBe(third)
  expect(await found()).toMatchObject({ id, caused_by })
})

test('a recent rise leads the verdict and opens an alert, though the whole range falls', async () => {
  const repo = createRepo()
  const calm = (count) => Array.from({ length: count }, (_, at) => functionWithCc(`calm_${at}`, 9)).join('')
  for (const month of [1, 2, 3, 4, 5, 6])
    repo.commit(
      { 'core/a.py': functionWithCc('first', 20), 'calm.py': calm(month ** 2) },
      on(`2024-0${month}-01`),
    )
  repo.commit({ 'config/b.py': functionWithCc('second', 30) }, on('2024-09-01'))
  const { verdict, slopes, alerts, recent } = await scanJson([repo.path])
  expect(slopes[1]).toMatchObject({ metric: 'erosion', verdict: 'falling' })
  expect(verdict).toMatch(
    /^Getting worse\. In the eight weeks to 2024-09-01, erosion rose from 0\.084 to 0\.21 .*mostly in config/,
  )
  expect([recent.state, column(alerts, 'kind')]).toEqual(['worse', expect.arrayContaining(['recent-rise'])])
})

test('a date on which agents arrived gives rates before and after, or says why not', async () => {
  const repo = createRepo()
  for (let step = 0; step < 23; step++)
    repo.commit({
      [`m${step}.py`]:
        plainLines(step < 12 ? 100 : 84, `v${step}`) + (step < 12 ? '' : functionWithCc('f', 16)),
    })
  const around = async (date) => (await scanJson([repo.path, '--agents-since', date])).around_agents
  expect(await around('2024-01-13')).toMatchObject({
    summary: expect.stringContaining(
      '0 before and 640 after (1,100 lines in 11 commits before, 1,100 lines in 11 commits after)',
    ),
  })
  expect((await around('2024-01-22')).summary).toMatch(
    /^There is too little to say.*200 lines in 2 commits since/,
  )
})

test('the search for a cause reads no excluded file, so a clone may lack it', async () => {
  const repo = repoWith({ 'app.py': functionWithCc('route', 4), 'bundle.py': plainLines(5) })
  const lacking = repo.git('rev-parse', 'HEAD:bundle.py')
  const tangling = repo.commit({ 'app.py': functionWithCc('route', 14), 'bundle.py': null })
  repo.commit({ 'app.py': functionWithCc('route', 15) })
  rmSync(join(repo.path, '.git', 'objects', lacking.slice(0, 2), lacking.slice(2)))
  const { priorities } = await scanJson([repo.path, '--exclude', 'bundle.py'])
  expect(priorities).toMatchObject([{ name: 'route', caused_by: tangling }])
})
