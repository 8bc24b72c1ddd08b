import { expect, test } from 'vitest'
import { filtersSchema, settingsSchema } from '../../../core/input/schemas.ts'
import { NO_FILTERS } from '../../../core/select/filters.ts'
import { inspectCommit } from '../../../server/app/inspect.ts'
import { parseSource } from '../../../server/sources/git/source.ts'
import { branchOff, check } from '../../support/check.ts'
import { plainLines } from '../../support/code.ts'
import { repoWith, scan } from '../../support/scan.ts'
import { newDb } from '../../support/slopeline.ts'

const CODE = plainLines(3)

const inspect = ({ path }, settings) =>
  inspectCommit(
    newDb(),
    { source: parseSource(path), settings: settingsSchema.parse(settings), filters: NO_FILTERS },
    { signal: new AbortController().signal, report: () => undefined },
  )

const warningsIn = async (result) =>
  (await result).warnings.map(({ message }) => message).filter((message) => message.includes('glob'))

const repo = branchOff(
  { 'src/a.py': CODE, 'src/old/b.py': CODE, 'docs/a.md': '', 'slopeline.json': '{"exclude": ["fixtrues"]}' },
  { 'src/a.py': plainLines(4) },
)

const IN_CONFIG = 'The exclude glob "fixtrues" in slopeline.json matches no file.'

test.each([
  [scan, [IN_CONFIG]],
  [inspect, [IN_CONFIG]],
  [check, []],
])('%o names each glob that matches no file', async (run, inConfig) => {
  const globs = { include: ['.\\src\\', 'Lib'], exclude: ['docs', 'src\\old', 'tests, web'] }
  expect(await warningsIn(run(repo, globs))).toEqual([
    'The include glob "Lib" matches no file.',
    'The exclude glob "tests, web" matches no file.',
    ...inConfig,
  ])
})

test('an include that leaves nothing is named in the error', async () => {
  await expect(scan(repo, { include: ['scr'] })).rejects.toThrow('only scr, which matches no file')
})

test("the file's globs may be meant for another folder", async () => {
  expect(await warningsIn(scan({ path: `${repo.path}/src` }))).toEqual([])
})

test('a glob may name what only an earlier sample has, or what is not yet committed', async () => {
  const moved = repoWith({ 'a.py': CODE, 'old/b.py': CODE }, { 'a.py': plainLines(4), 'old/b.py': null })
  expect(await warningsIn(scan(moved, { exclude: ['old'] }))).toEqual([])
  moved.write({ 'new/c.py': CODE })
  expect(await warningsIn(check(moved, { worktree: true, exclude: ['new'] }))).toEqual([])
})

test('the folder filter takes a Windows path', () => {
  expect(filtersSchema.parse({ folder: '.\\src\\old\\' }).folder).toBe('src/old')
})
