import { copyFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { sumBy } from '../../../core/model/collections.ts'
import { check, branchOff, triggersIn } from '../../support/check.ts'
import { functionWithCc, plainLines } from '../../support/code.ts'
import { longFunction, times } from '../../support/copies.ts'
import { column, repoWith, scan } from '../../support/scan.ts'
import { csvRows, newDb, scanJson, slopeline } from '../../support/slopeline.ts'
import { openDatabase } from '../../../db/database.ts'
import { readOverview } from '../../../server/app/trajectory.ts'
import { NO_FILTERS } from '../../../core/select/filters.ts'

const copied = () =>
  repoWith(
    { 'src/a.ts': `export ${longFunction('load', 'x')}`, 'test/a.test.ts': longFunction('load', 'x') },
    { 'src/b.ts': `// Reads.\n\nexport ${longFunction('read', 'x')}` },
    { 'src/a.ts': `export ${longFunction('load', 'y')}` },
  )

test('the review ruler counts copies across files, in the code lines of product code', async () => {
  const { path } = copied()
  const [paper, review] = [await scanJson([path]), await scanJson([path, '--ruler', 'review'])]
  expect([paper.ruler, review.ruler]).toEqual(['paper', 'review'])
  expect(column(paper.samples, 'lines')).toEqual([98, 149, 149])
  expect(column(review.samples, 'code_lines')).toEqual([49, 98, 98])
  expect(column(review.samples, 'clone_lines')).toEqual([0, 98, 0])
  expect(review.lines_by_role).toMatchObject({ product: 100, test: 49 })
})

test('its ledger adds up to its samples, though a commit changes the count of a file that it leaves alone', async () => {
  const { commits, samples } = await scanJson([copied().path, '--ruler', 'review', '--list', 'commits'])
  // Each file has 7 unused variables, which are flagged whether or not it is a copy.
  const later = commits.filter(({ commit }) => commit !== samples[0].commit)
  expect(column(later, 'delta_flagged_lines').sort((a, b) => a - b)).toEqual([-84, 91])
  expect(sumBy(commits, (row) => row.delta_loc ?? 0)).toBe(samples.at(-1).lines - samples[0].lines)
})

test('a summary opens on the ruler that suits the language, and gives the grade of the other', async () => {
  const python = repoWith({ 'a.py': functionWithCc('run', 3) })
  expect((await slopeline(['scan', copied().path])).stdout).toMatch(
    /by the review ruler[^]*By the paper’s ruler/,
  )
  expect((await slopeline(['scan', python.path])).stdout).toMatch(
    /by the paper’s ruler[^]*By the review ruler/,
  )
})

test('slopeline.json chooses the ruler and the roles', async () => {
  const config = { ruler: 'review', roles: { tooling: ['b.py'] } }
  const { path } = repoWith({
    'a.py': plainLines(3),
    'b.py': plainLines(5),
    'slopeline.json': JSON.stringify(config),
  })
  const { stdout } = await slopeline(['scan', path, '--format', 'csv'])
  expect(csvRows(stdout)).toMatchObject([{ ruler: 'review', lines: '3' }])
})

test('a scan from before the review ruler says how to gain it', () => {
  const db = newDb()
  copyFileSync('test/db/fixtures/format-1.db', db)
  const opened = openDatabase(db)
  expect(readOverview(opened, 1, { ...NO_FILTERS, ruler: 'auto' }).ruler).toBe('paper')
  expect(() => readOverview(opened, 1, { ...NO_FILTERS, ruler: 'review' })).toThrow(
    expect.objectContaining({ code: 'needs-rescan' }),
  )
})

test('a function under a guard is seen, and is no news when the guard goes', async () => {
  const tangled = functionWithCc('parse', 25)
  const guarded = `try:\n    import fast\nexcept ImportError:\n${tangled.replace(/^(?=.)/gm, '    ')}`
  expect(
    (await scan(repoWith({ 'a.py': guarded }), { filters: { ruler: 'review' } })).samples[0].erosion,
  ).toBeGreaterThan(0.9)
  expect(triggersIn(await check(branchOff({ 'a.py': guarded }, { 'a.py': tangled })))).toEqual([])
})

const migration = (name) =>
  `def upgrade():\n    table = op.create_table("${name}", id_column())\n    add_times(table)\n    op.create_index(table, "id")\n    grant(table, READER)\n    return table\n`

test.each([
  [
    'a flat object of optional fields',
    { 'a.ts': `export const pick = (o) => ({\n${times(199, (n) => `  k${n}: o?.k${n},\n`)}})\n` },
  ],
  [
    'a third migration',
    Object.fromEntries([...'abc'].map((name) => [`alembic/versions/${name}1f_${name}.py`, migration(name)])),
  ],
  ['strings that differ only past an escape', { 'a.py': "x = 'yes\\n' if a else 'no\\n'\n" }],
  ['a test for a character in a text', { 'a.py': 'if "=" not in item:\n    result[item] = None\n' }],
])('%s is no finding', async (_, files) => {
  const result = await check(branchOff({ 'base.py': plainLines(3) }, files))
  expect([triggersIn(result), result.advice]).toEqual([[], []])
})
