import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { cancelled } from '../../../server/jobs/watcher.ts'
import { clonedFunctions, functionWithCc, plainLines } from '../../support/code.ts'
import { createRepo, git, scratch } from '../../support/repo.ts'
import { column, repoWith, scan } from '../../support/scan.ts'

const sized = (lines) => ({ 'a.py': plainLines(lines) })

/** One more line on each of these days. */
function repoDated(...days) {
  const repo = createRepo()
  for (const [position, day] of days.entries()) repo.commit(sized(position + 1), { date: `${day}T12:00:00Z` })
  return repo
}

test('a side branch counts when it is merged, with all its commits', async () => {
  const repo = repoWith(sized(10))
  repo.git('switch', '--create', 'side')
  for (const lines of [100, 300, 500]) repo.commit({ 'b.py': plainLines(lines) })
  repo.git('switch', 'main')
  repo.commit(sized(11))
  repo.merge('side')
  const { samples } = await scan(repo)
  expect(column(samples, 'lines')).toEqual([10, 11, 511])
  expect(column(samples, 'deltaLoc')).toEqual([null, 1, 500])
  expect(column(samples, 'commits')).toEqual([null, 1, 4])
})

test('ancestry gives the order, whatever the dates say', async () => {
  const { samples, trends } = await scan(repoDated('2024-05-01', '2024-05-01', '2023-05-01'))
  expect(column(samples, 'lines')).toEqual([1, 2, 3])
  expect(column(samples, 'axisMs')).toEqual(Array(3).fill(Date.parse('2024-05-01T12:00Z')))
  expect(trends.loc.slope).toBe(1)
})

test('a shallow clone names its cut and the cure, and blames nothing on its first sample', async () => {
  const origin = repoWith({ 'f.py': functionWithCc('f', 12) }, sized(1), sized(2), sized(3), sized(4))
  const path = scratch()
  git(path, ['clone', '--depth', '3', `file://${origin.path}`, '.'])
  const { samples, warnings, alerts, eightWeeks } = await scan({ path })
  expect(column(samples, 'deltaLoc')).toEqual([null, 1, 1])
  expect(warnings).toMatchObject([
    { message: expect.stringContaining('2024-01-03'), hint: expect.stringContaining('--unshallow') },
  ])
  expect(alerts.filter(({ kind }) => kind === 'complexity-crossing')).toEqual([])
  expect(eightWeeks.deltaLoc).toBeNull()
})

test('HEAD is followed, and the ref is shown', async () => {
  const repo = createRepo({ branch: 'trunk' })
  const first = repo.commit(sized(1))
  expect((await scan(repo)).scan.refName).toBe('trunk')
  repo.git('branch', 'master')
  repo.git('switch', '--create', 'develop')
  const second = repo.commit(sized(2))
  expect((await scan(repo)).scan).toMatchObject({ refName: 'develop', head: second })
  repo.git('switch', '--detach', first)
  expect((await scan(repo)).scan).toMatchObject({
    refName: expect.stringMatching(/HEAD|^[\da-f]{7}/),
    head: first,
  })
})

test.each([
  ['no-commits', 'no commits', []],
  ['no-source', 'no source files', [{ 'README.md': 'Hello' }]],
  ['unsupported-language', 'in Lua', [{ 'a.lua': 'print(1)', 'vendor/b.lua': 'print(2)' }]],
  ['no-source', 'left out (vendored)', [{ 'vendor/a.py': 'a = 1' }]],
  ['no-source', 'left out (generated)', [{ 'a.py': '# @generated\n' }]],
])('nothing to score is %s: %s', async (code, words, changes) => {
  await expect(scan(repoWith(...changes))).rejects.toMatchObject({
    code,
    message: expect.stringContaining(words),
  })
})

test('an emptied file leaves a gap', async () => {
  const file = { 'a.py': functionWithCc('f', 2) }
  const { samples } = await scan(repoWith(file, { 'a.py': '' }, file))
  expect(column(samples, 'verbosity')).toEqual([0, null, 0])
  expect(column(samples, 'erosion')).toEqual([0, null, 0])
})

test('neither a scan nor a stopped one touches the repository', async () => {
  const repo = repoWith(sized(1), sized(2))
  repo.write({ 'a.py': 'dirty = 1\n', 'new.py': '' })
  const state = () =>
    readdirSync(repo.path, { recursive: true }).map((name) => [name, statSync(join(repo.path, name)).ctimeMs])
  const before = state()
  const report = ({ phase }) => {
    if (phase === 'scoring') throw cancelled()
  }
  await expect(scan(repo, { report })).rejects.toThrow('cancelled')
  expect(column((await scan(repo)).samples, 'lines')).toEqual([1, 2])
  expect(state()).toEqual(before)
})

test('a move changes no figure, and the function keeps its one alert', async () => {
  const code = functionWithCc('f', 12)
  const repo = repoWith(
    { 'a.py': functionWithCc('f', 2) },
    { 'a.py': code },
    { 'a.py': null, 'pkg/a.py': code },
  )
  const { samples, alerts, eightWeeks } = await scan(repo)
  expect(samples[2]).toMatchObject({ deltaLoc: 0, erosion: 1, totalMass: samples[1].totalMass })
  expect(alerts.filter(({ kind }) => kind === 'complexity-crossing')).toMatchObject([
    { opened: 2, status: 'open', place: { path: 'pkg/a.py' } },
  ])
  expect(eightWeeks.deltaLoc).toBe(12)
})

test('odd names are scored under their real names', async () => {
  const paths = ['a\tb.py', 'größe.py', 'src/{slug}.ts']
  const { frames } = await scan(repoWith(Object.fromEntries(paths.map((path) => [path, 'a = 1\n']))))
  expect(column(frames[0].files, 'path')).toEqual(paths)
})

test('each sample equals a fresh scan of its tree', async () => {
  const a = { 'a.py': functionWithCc('f', 12) }
  const b = { 'b.py': clonedFunctions(2) }
  const figures = ({ files, lines, verbosity, erosion, totalMass }) => ({
    files,
    lines,
    verbosity,
    erosion,
    totalMass,
  })
  const { samples } = await scan(repoWith({ ...a, 'b.py': plainLines(3) }, b, { 'a.py': null }))
  const fresh = await Promise.all(
    [{ ...a, 'b.py': plainLines(3) }, { ...a, ...b }, b].map((tree) => scan(repoWith(tree))),
  )
  expect(samples.map(figures)).toEqual(fresh.map((one) => figures(one.samples[0])))
  expect(column(samples, 'verbosity')).toEqual([0, 10 / 22, 1])
})

test('a large binary has no effect', async () => {
  const repo = repoWith(sized(1), { 'data.bin': Buffer.alloc(8 << 20) }, sized(2), { 'data.bin': null })
  expect((await scan(repo)).samples).toMatchObject([
    { lines: 1, skipped: [] },
    { lines: 2, skipped: [] },
  ])
})

describe('settings', () => {
  const repo = repoDated('2023-01-01', '2023-01-02', '2023-01-03', '2023-06-30', '2023-12-01', '2024-01-01')

  test.each([
    [{ samples: 3 }, [1, 4, 6]],
    [{ samples: 5, spacing: 'time' }, [1, 3, 4, 6]],
    [{ since: '2023-01-03', until: '2023-06-30' }, [3, 4]],
    [{ until: '2023' }, [1, 2, 3, 4, 5]],
    [{ since: '31d' }, [5, 6]],
    [{ since: '1m', ref: 'HEAD~2' }, [4]],
  ])('%j picks commits %j', async (settings, lines) => {
    expect(column((await scan(repo, settings)).samples, 'lines')).toEqual(lines)
  })

  const oddlyDated = repoDated(
    ...['2021-01-01', '2099-01-01', '2021-03-01', '2022-01-01', '1999-01-01', '2022-03-01'],
    ...['2023-01-02', '2023-01-01'],
  )

  test.each([
    [{ until: '2021' }, [1, 2, 3]],
    [{ since: '2022', until: '2022' }, [4, 5, 6]],
    [{ since: '2023' }, [7, 8]],
  ])('%j is one run of commits, whatever a wrong clock says', async (settings, lines) => {
    expect(column((await scan(oddlyDated, settings)).samples, 'lines')).toEqual(lines)
  })

  test('an empty range says where the commits are', async () => {
    await expect(scan(repo, { since: '2025' })).rejects.toMatchObject({
      code: 'empty-range',
      hint: expect.stringContaining('between 2023-01-01 and 2024-01-01'),
    })
  })
})

describe('the eight-week ΔLOC', () => {
  test('covers the 56 days up to the scanned commit, by week, and follows the filters', async () => {
    const repo = createRepo()
    repo.commit(sized(100), { date: '2024-01-05T12:00:00Z' })
    repo.commit(sized(110), { date: '2024-01-05T12:00:01Z' })
    repo.commit(
      { 'tests/b.py': plainLines(7), 'vendor/c.py': plainLines(99) },
      { date: '2024-01-20T12:00:00Z' },
    )
    repo.commit(sized(106), { date: '2024-02-28T12:00:00Z' })
    repo.commit({ 'README.md': 'Hello' }, { date: '2024-03-01T12:00:00Z' })
    const { eightWeeks } = await scan(repo, { samples: 2 })
    expect(column(eightWeeks.weeks, 'deltaLoc')).toEqual([10, 0, 7, 0, 0, 0, 0, -4])
    expect(eightWeeks.deltaLoc).toBe(13)
    expect((await scan(repo, { filters: { tests: false } })).eightWeeks.deltaLoc).toBe(6)
  })

  test('is not moved by one commit dated in the future', async () => {
    const repo = repoDated('2020-01-01', '2090-01-01', '2021-01-01', '2022-01-01', '2024-01-01')
    expect((await scan(repo)).eightWeeks.deltaLoc).toBe(1)
  })
})
