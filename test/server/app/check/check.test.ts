import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { usualCommitOf } from '../../../../core/analysis/check/usual-commit.ts'
import { openDatabase } from '../../../../db/database.ts'
import { setDismissal } from '../../../../db/dismissals.ts'
import { CHECK_FORMATS } from '../../../../server/formats/check/formats.ts'
import { branchOff, check, triggersIn, wordy } from '../../../support/check.ts'
import { clonedFunctions, functionWithCc, plainLines } from '../../../support/code.ts'
import { column, scan } from '../../../support/scan.ts'
import { newDb } from '../../../support/slopeline.ts'

const OLD_PROBLEMS = {
  'old/complex.py': functionWithCc('tangle', 14),
  'old/copies.py': clonedFunctions(3),
  'old/wordy.ts': wordy('isMany'),
}
const messagesOf = ({ warnings }) => column(warnings, 'message').join('\n')

describe('old problems are never new', () => {
  const edited = (edit) =>
    Object.fromEntries(Object.entries(OLD_PROBLEMS).flatMap(([path, text]) => edit(path, text)))
  const comment = (path) => (path.endsWith('.py') ? '# A note.\n\n' : '// A note.\n\n')
  test.each([
    ['another file is added', { 'new.py': plainLines(3) }],
    ['their lines shift', edited((path, text) => [[path, comment(path) + text]])],
    [
      'their files move',
      edited((path, text) => [
        [path, null],
        [path.replace('old/', 'lib/x_'), text],
      ]),
    ],
    [
      'their files move and shift',
      edited((path, text) => [
        [path, null],
        [path.replace('old/', 'lib/x_'), comment(path) + text],
      ]),
    ],
    ['they are renamed', edited((path, text) => [[path, text.replace(/(def|function) /g, '$1 new_')]])],
    ['the flagged line is edited', { 'old/wordy.ts': wordy('isMany', 7) }],
    ['their line ends change', edited((path, text) => [[path, text.replaceAll('\n', '\r\n')]])],
  ])('when %s', async (_, change) => {
    const result = await check(branchOff(OLD_PROBLEMS, change))
    expect(result.changedPaths).not.toEqual([])
    expect(triggersIn(result)).toEqual([])
    expect(result).toMatchObject({ advice: [], resolvedAdvice: 0, failed: [] })
  })

  test('when a formatter breaks their line', async () => {
    const joined =
      'export const pick = (all, one) => all.map((each) => each.id).indexOf(one) !== -1 && all.some((each) => each.on)\n'
    const broken = joined
      .replace('one) => ', 'one) =>\n  ')
      .replace(' && ', ' &&\n  ')
      .replace('(each) => each.on', '\n    (each) => each.on,\n  ')
    const repo = branchOff({ 'a.py': plainLines(1) }, { 'a.ts': joined })
    expect((await check(repo)).advice).toHaveLength(1)
    repo.commit({ 'a.ts': broken })
    expect(await check(repo, { base: 'HEAD~' })).toMatchObject({ advice: [], resolvedAdvice: 0 })
  })

  test('when they move out of the tests or out of a vendored folder', async () => {
    const [copies, complex] = [clonedFunctions(3), functionWithCc('tangle', 14)]
    const repo = branchOff(
      { 'tests/a.py': copies, 'vendor/b.py': complex },
      { 'tests/a.py': null, 'vendor/b.py': null, 'a.py': copies, 'b.py': complex },
    )
    expect(triggersIn(await check(repo))).toEqual([])
  })

  test('and one made worse is told, and only the new copy is new', async () => {
    const repo = branchOff(OLD_PROBLEMS, {
      'old/complex.py': functionWithCc('tangle', 16),
      'old/copies.py': clonedFunctions(4),
    })
    const result = await check(repo)
    expect(triggersIn(result).sort()).toEqual([
      'new new-copy old/copies.py:16',
      'worse complexity-crossing old/complex.py:1',
      'worse third-copy old/copies.py:16',
    ])
    expect(column(result.triggers, 'message')).toContain(
      'tangle was above the limit already, and went from CC 14 to 16.',
    )
    expect(result.failed).toEqual([])
  })
})

test('new triggers and advice point at the lines that the change wrote', async () => {
  const repo = branchOff(
    { 'a.py': clonedFunctions(2), 'b.py': functionWithCc('grows', 10), 'c.ts': wordy('first') },
    {
      'z.py': plainLines(2) + clonedFunctions(1, 'again'),
      'b.py': functionWithCc('grows', 11),
      'c.ts': wordy('second') + wordy('first'),
    },
  )
  const result = await check(repo)
  expect(triggersIn(result).sort()).toEqual([
    'new complexity-crossing b.py:1',
    'new new-copy z.py:3',
    'new third-copy z.py:3',
  ])
  expect(result.advice).toMatchObject([{ path: 'c.ts', startLine: 2 }])
  expect(result.failed).toEqual(['third-copy', 'complexity-crossing', 'advice'])
  expect(result.after.lines - result.before.lines).toBe(7 + 1 + 6)
  expect((await check(repo, { failOn: ['third-branch'] })).failed).toEqual([])
  expect((await check(repo, { filters: { folder: 'z.py' } })).failed).toEqual(['third-copy'])
})

test('a third parallel branch is new, and stays old when its file moves', async () => {
  const branch = (kind) =>
    `    if kind == '${kind}':\n        rows = load('${kind}')\n        rows.sort()\n        return render(rows, '${kind}')\n`
  const dispatch = (...kinds) => `def show(kind):\n${kinds.map(branch).join('')}`
  const repo = branchOff({ 'a.py': dispatch('a', 'b') }, { 'a.py': dispatch('a', 'b', 'c') })
  expect((await check(repo)).failed).toContain('third-branch')
  repo.commit({ 'a.py': null, 'lib/b.py': plainLines(2) + dispatch('a', 'b', 'c') })
  expect(triggersIn(await check(repo, { base: 'HEAD~' }))).toEqual([])
})

test('a complex function that doubles is a new runaway', async () => {
  const repo = branchOff({ 'a.py': functionWithCc('run', 11) }, { 'a.py': functionWithCc('run', 20) })
  expect((await check(repo)).failed).toEqual(['runaway-function'])
})

test('triggers on the totals fire, and are resolved', async () => {
  const repo = branchOff({ 'a.py': plainLines(20) }, { 'b.py': clonedFunctions(8) })
  const failOn = ['band-crossing', 'clone-jump']
  expect((await check(repo, { failOn })).failed).toEqual(failOn)
  repo.commit({ 'b.py': null })
  const { triggers, failed } = await check(repo, { failOn, base: 'HEAD~' })
  expect(triggers).toContainEqual(expect.objectContaining({ kind: 'band-crossing', status: 'resolved' }))
  expect(failed).toEqual([])
})

test('what the change mended is told as resolved', async () => {
  const result = await check(
    branchOff(OLD_PROBLEMS, {
      'old/complex.py': functionWithCc('tangle', 4),
      'old/copies.py': clonedFunctions(1),
      'old/wordy.ts': null,
    }),
  )
  expect(triggersIn(result).sort()).toEqual([
    'resolved complexity-crossing old/complex.py:1',
    'resolved third-copy old/copies.py:11',
  ])
  expect(result).toMatchObject({ resolvedAdvice: 1, failed: [] })
})

test('tests count in the scores, and raise nothing unless asked', async () => {
  const repo = branchOff(
    { 'a.py': plainLines(1) },
    { 'tests/b.py': functionWithCc('run', 12), 'tests/c.ts': wordy('isMany') },
  )
  expect(await check(repo)).toMatchObject({ failed: [], after: { lines: 19 } })
  expect((await check(repo, { filters: { testAlerts: true } })).failed).toEqual([
    'complexity-crossing',
    'advice',
  ])
})

describe('the gate', () => {
  const complex = { 'a.py': functionWithCc('run', 12) }
  const lenient = { 'slopeline.json': '{"thresholds": {"complexity": 20}}' }
  const start = { 'start.py': plainLines(1) }

  test.each([
    ['a threshold', lenient, 'slopeline.json'],
    ['an exclude', { 'slopeline.json': '{"exclude": ["a.py"]}' }, 'slopeline.json'],
    ['an attribute', { '.gitattributes': 'a.py linguist-generated\n' }, '.gitattributes'],
    ['broken settings', { 'slopeline.json': '{' }, 'breaks the settings'],
  ])('is not loosened by %s in the change, which is pointed out', async (_, loosening, warning) => {
    const result = await check(branchOff(start, { ...complex, ...loosening }))
    expect(result).toMatchObject({ failed: ['complexity-crossing'], configPath: null })
    expect(messagesOf(result)).toContain(warning)
  })

  test("follows the base's settings, and then the flags", async () => {
    const repo = branchOff({ ...start, ...lenient }, complex)
    expect(await check(repo)).toMatchObject({ failed: [], configPath: 'slopeline.json', warnings: [] })
    expect((await check(repo, { thresholds: { complexity: 11 } })).failed).toEqual(['complexity-crossing'])
  })

  test('lets through the change that corrects broken settings', async () => {
    const result = await check(branchOff({ ...start, 'slopeline.json': '{' }, lenient))
    expect(result.failed).toEqual([])
    expect(messagesOf(result)).toContain("The base's settings cannot be used")
  })

  test('names a file that the change hid from it, and does not call that a cure', async () => {
    const hidden = { 'a.py': `# Code generated by hand. DO NOT EDIT.\n${functionWithCc('run', 30)}` }
    const result = await check(branchOff({ ...start, ...complex }, hidden))
    expect(result.triggers).toEqual([])
    expect(result.after).toEqual(result.before)
    expect(messagesOf(result)).toContain('a.py (generated)')
  })

  test('passes a dismissed alert, in a linked work tree too', async () => {
    const [db, repo] = [openDatabase(newDb()), branchOff(start, complex)]
    const { scan: stored, alerts } = await scan(repo, { db })
    const { kind, subjects } = alerts.find((alert) => alert.kind === 'complexity-crossing')
    setDismissal(db, stored.repo.id, kind, subjects.now, 'A parser.')
    const linked = join(repo.path, '..', 'linked')
    repo.git('worktree', 'add', '--detach', linked)
    for (const path of [repo.path, linked]) {
      const result = await check({ path }, { db })
      expect(triggersIn(result)).toEqual(['dismissed complexity-crossing a.py:1'])
      expect(result.failed).toEqual([])
    }
  })
})

test('a folder is checked alone, and SARIF counts its paths from the root', async () => {
  const repo = branchOff(
    { 'pkg/a.py': plainLines(1) },
    { 'pkg/my file.ts': wordy('inside'), 'other.ts': wordy('outside') },
  )
  const result = await check({ path: join(repo.path, 'pkg') })
  expect(column(result.advice, 'path')).toEqual(['my file.ts'])
  expect(CHECK_FORMATS.sarif(result)).toContain('"uri": "pkg/my%20file.ts"')
})

test('a Markdown comment stays within what GitHub takes, and keeps names as text', async () => {
  const many = Array.from({ length: 600 }, (_, index) => wordy(`is${index}`, index)).join('')
  const result = await check(branchOff({ 'a.py': plainLines(1) }, { '@all <b>.ts': many }))
  const markdown = CHECK_FORMATS.markdown(result)
  expect(markdown.length).toBeLessThan(65_536)
  expect(markdown).toMatch(/And \d+ more/)
  expect(markdown.replace(/`[^`]*`/g, '')).not.toMatch(/(?<!\\)[@<]/)
})

test('the usual commit takes enough commits', () => {
  const deltas = (size) => ({ size, flaggedLines: 2 * size, highCcMass: 0 })
  const ledger = Array.from({ length: 10 }, (_, size) => deltas(size))
  expect(usualCommitOf(deltas(8), [])).toBeNull()
  expect(usualCommitOf(deltas(8), ledger.slice(1))).toEqual({ commits: 9, standings: null })
  expect(usualCommitOf(deltas(8), ledger).standings).toEqual({
    deltaLoc: { change: 8, median: 4.5, above: 0.8 },
    deltaFlaggedLines: { change: 16, median: 9, above: 0.8 },
    deltaHighCcMass: { change: 0, median: 0, above: 0 },
  })
})
