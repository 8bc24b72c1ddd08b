import { describe, expect, test } from 'vitest'
import { foldAlerts, subjectsOf } from '../../../core/detectors/alerts.ts'
import { openDatabase } from '../../../db/database.ts'
import { setDismissal } from '../../../db/dismissals.ts'
import { functionWithCc, plainLines } from '../../support/code.ts'
import { alertsIn, fileWith, framesOf } from '../../support/frames.ts'
import { repoWith, scan } from '../../support/scan.ts'
import { newDb } from '../../support/slopeline.ts'

const lifeOf = (alerts, wanted) =>
  alerts
    .filter(({ kind }) => kind === wanted)
    .sort((a, b) => a.opened - b.opened)
    .map(({ status, opened, worsened, resolved }) => [status, opened, worsened, resolved])

const withVerbosity = (...perThousand) =>
  alertsIn(framesOf(...perThousand.map((flaggedLines) => [fileWith('a.py', { lines: 1000, flaggedLines })])))
const withCc = (...ccs) =>
  repoWith(
    ...ccs.map((cc, step) => ({ 'a.py': cc ? functionWithCc('run', cc) : '', 'b.py': plainLines(step + 1) })),
  )

describe('alerts on metrics', () => {
  test.each([
    ['the edge of the band is inside it', [100, 210], []],
    ['it worsens on passing the agent mean', [100, 220, 250, 340, 400], [['open', 2, [4], null]]],
    [
      'it resolves back in the band, and can open again',
      [100, 220, 200, 230],
      [
        ['resolved', 2, [], 3],
        ['open', 4, [], null],
      ],
    ],
    ['the first sample is the baseline', [400, 500], []],
  ])('band-crossing: %s', (_, series, expected) => {
    expect(lifeOf(withVerbosity(...series), 'band-crossing')).toEqual(expected)
  })

  test.each([
    ['three rises of 0.02 in all', [100, 105, 110, 120], [['open', 4, [], null]]],
    ['two rises are too few', [100, 150, 190, 190], []],
    ['a level sample breaks the run', [100, 120, 120, 140, 160], []],
    ['too small, until it goes on', [100, 101, 102, 103, 120], [['open', 5, [], null]]],
    [
      'undoing under half of the rise to its peak is not enough',
      [100, 110, 120, 130, 140, 121],
      [['open', 4, [5], null]],
    ],
    ['undoing half is', [100, 110, 120, 130, 140, 120], [['resolved', 4, [5], 6]]],
  ])('sustained-rise: %s', (_, series, expected) => {
    expect(lifeOf(withVerbosity(...series), 'sustained-rise')).toEqual(expected)
  })

  test('a rise has at stake only the lines above the human mean', () => {
    const stakeOf = (...series) => withVerbosity(...series)[0].stake
    expect(stakeOf(50, 60, 70, 100)).toBe(0)
    expect(stakeOf(100, 120, 140, 200)).toBeCloseTo(50)
  })

  test.each([
    [0, 'Merge the largest clones'],
    [40, 'counted-only'],
  ])('with %i of 60 new lines counted only, the next step says "%s"', (countedOnlyLines, words) => {
    const frames = framesOf(
      [fileWith('a.py', { lines: 1000, flaggedLines: 200 })],
      [fileWith('a.py', { lines: 1000, flaggedLines: 260, countedOnlyLines })],
    )
    expect(alertsIn(frames)).toMatchObject([
      { kind: 'band-crossing', nextStep: expect.stringContaining(words) },
    ])
  })

  test.each([
    ['a quarter more, and 30 lines', { lines: 1000, cloneLines: 150 }, {}, 1],
    ['29 lines', { lines: 1000, cloneLines: 149 }, {}, 0],
    ['the share did not grow', { lines: 2000, cloneLines: 240 }, {}, 0],
    ['in tests', { lines: 1000, cloneLines: 500 }, { isTest: true }, 0],
  ])('clone-jump: %s', (_, after, more, count) => {
    const frames = framesOf(
      [fileWith('a.py', { lines: 1000, cloneLines: 120 }, more)],
      [fileWith('a.py', after, more)],
    )
    expect(lifeOf(alertsIn(frames), 'clone-jump')).toEqual(Array(count).fill(['event', 2, [], null]))
  })

  test('loc-spike: the rate counts every commit that a segment brings in', () => {
    const frames = framesOf(...[100, 200, 300, 800, 900, 5900].map((lines) => [fileWith('a.py', { lines })]))
    frames[5].commits = 50
    expect(lifeOf(alertsIn(frames), 'loc-spike')).toEqual([['event', 4, [], null]])
  })
})

describe('alerts on functions', () => {
  test.each([
    ['passes 10, worsens, comes back', [10, 11, 12, 10], [['resolved', 2, [3], 4]]],
    ['appears above it, and goes', [0, 12, 0], [['resolved', 2, [], 3]]],
    ['was there at the baseline', [12, 13], []],
  ])('complexity-crossing: %s', async (_, ccs, expected) => {
    expect(lifeOf((await scan(withCc(...ccs))).alerts, 'complexity-crossing')).toEqual(expected)
  })

  test.each([
    ['grows three samples running, then shrinks back', [11, 12, 13, 14, 12, 11], [['resolved', 4, [], 6]]],
    ['a pause breaks the run', [11, 12, 13, 13, 14], []],
    ['doubles: 11^1.5 is 36, and 18^1.5 is 76', [5, 11, 17, 17, 18], [['open', 5, [], null]]],
  ])('runaway-function: %s', async (_, ccs, expected) => {
    expect(lifeOf((await scan(withCc(...ccs))).alerts, 'runaway-function')).toEqual(expected)
  })

  test('a complex function is one and the same through moves, renames and edits', async () => {
    const body = (name, cc) => functionWithCc('work', cc).replace('def work', `def ${name}`)
    const repo = repoWith(
      { 'a.py': body('run', 12), 'other.py': functionWithCc('idle', 2) },
      { 'a.py': null, 'pkg/a.py': body('run', 12) },
      { 'pkg/a.py': plainLines(9) + body('start', 12) },
      { 'pkg/a.py': plainLines(9), 'other.py': functionWithCc('idle', 2) + body('start', 13) },
      { 'other.py': functionWithCc('idle', 2), 'pkg/new.py': body('begin', 12) },
    )
    expect((await scan(repo)).alerts.filter(({ place }) => place)).toEqual([])
  })

  test('tests raise none unless asked, and the threshold can be set', async () => {
    const repo = repoWith(
      { 'a.py': '' },
      { 'a.py': functionWithCc('run', 7), 'test_a.py': functionWithCc('test_run', 12) },
    )
    const namesWith = async (options) =>
      (await scan(repo, options)).alerts.filter(({ track }) => track !== null).map(({ name }) => name)
    expect(await namesWith({})).toEqual([])
    expect(await namesWith({ filters: { testAlerts: true } })).toEqual(['test_run'])
    expect(await namesWith({ thresholds: { complexity: 6 } })).toEqual(['run'])
  })

  test('a main() that gains a command in each commit, and is then split up', async () => {
    const steps = (name, indent) =>
      ['options = parse(args)', `result = ${name}(options.path, options.force)`, 'report(result)', 'return 0']
        .map((line) => `${indent}${line}\n`)
        .join('')
    const commands = Array.from({ length: 14 }, (_, number) => `command_${number}`)
    const ladder = (count) =>
      `def main(name, args):\n${commands
        .slice(0, count)
        .map((name, at) => `    ${at ? 'elif' : 'if'} name == "${name}":\n${steps(name, '        ')}`)
        .join('')}`
    const split = `def main(name, args):\n    return run(COMMANDS[name], args)\n\ndef run(command, args):\n${steps('command', '    ')}`
    const repo = repoWith(...commands.map((_, at) => ({ 'cli.py': ladder(at + 1) })), { 'cli.py': split })
    const datesOf = ({ alerts }) =>
      alerts
        .filter(({ name }) => name === 'main')
        .map(({ kind, opened, resolved }) => [kind, opened, resolved])
        .sort((a, b) => a[1] - b[1])

    expect(datesOf(await scan(repo))).toEqual([
      ['third-branch', 3, 15],
      ['complexity-crossing', 11, 15],
      ['runaway-function', 14, 15],
    ])
    const work = foldAlerts((await scan(repo, { ref: 'HEAD~1' })).alerts).filter(
      ([{ name }]) => name === 'main',
    )
    expect(work.map((alerts) => alerts.length)).toEqual([3])
  })

  test('a dismissal survives ten more commits, other samples and a move, until it is restored', async () => {
    const db = openDatabase(newDb())
    const repo = withCc(2, 2, 12, 12, 12)
    const crossing = async () => {
      const view = await scan(repo, { db, samples: 3 })
      return { ...view.alerts.find(({ kind }) => kind === 'complexity-crossing'), view }
    }
    const first = await crossing()
    setDismissal(db, first.view.scan.repo.id, first.kind, first.subjects.now, 'A flat list of checks')
    for (let step = 0; step < 9; step++) repo.commit({ 'b.py': plainLines(10 + step) })
    repo.commit({ 'a.py': null, 'pkg/moved.py': functionWithCc('run', 13) })

    const later = await crossing()
    expect(later.view.samples[1].commit).not.toBe(first.view.samples[1].commit)
    expect(later).toMatchObject({
      status: 'dismissed',
      reason: 'A flat list of checks',
      place: { path: 'pkg/moved.py' },
    })
    setDismissal(db, first.view.scan.repo.id, later.kind, subjectsOf(later), null)
    expect((await crossing()).status).toBe('open')
  })
})
