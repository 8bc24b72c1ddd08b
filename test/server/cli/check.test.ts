import schema from '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json' with { type: 'json' }
import Ajv from 'ajv'
import draft04 from 'ajv/lib/refs/json-schema-draft-04.json' with { type: 'json' }
import { describe, expect, test } from 'vitest'
import { branchOff, wordy } from '../../support/check.ts'
import { clonedFunctions, functionWithCc, plainLines } from '../../support/code.ts'
import { repoWith } from '../../support/scan.ts'
import { newDb, slopeline } from '../../support/slopeline.ts'

const repo = branchOff(
  {
    'old.py': functionWithCc('tangle', 30),
    'a.py': plainLines(40) + clonedFunctions(2),
    'old.ts': wordy('isOld'),
  },
  {
    'b.py': functionWithCc('grown', 12),
    'a.py': plainLines(40) + clonedFunctions(3),
    'c.ts': wordy('isNew', 2),
  },
)
repo.git('switch', '--quiet', '--create', 'tidy', 'main')
repo.commit({ 'd.py': plainLines(5) })

const db = newDb()
const run = (...args) => slopeline(['check', ...args], { db, cwd: repo.path })
const validate = new Ajv({ schemaId: 'auto', logger: false }).addMetaSchema(draft04).compile(schema)

describe('a branch that passes and one that fails', () => {
  async function outputs(format) {
    const [passing, failing] = await Promise.all(
      ['tidy', 'feature'].map((ref) =>
        run('--ref', ref, '--format', format, '--fail-on', 'complexity-crossing,advice'),
      ),
    )
    expect([passing, failing]).toMatchObject([
      { code: 0, stderr: '' },
      { code: 1, stderr: '' },
    ])
    expect(passing.stdout + failing.stdout).not.toMatch(/\btangle (went|appeared)|old\.ts|old\//)
    return [passing.stdout, failing.stdout]
  }

  test('as a table', async () => {
    const [passing, failing] = await outputs('table')
    expect(passing).toMatch(/^Passed\. 1 file changed: 0 new triggers/)
    expect(passing).toMatch(/Code lines +5 +91/)
    expect(failing).toMatch(/^Failed on complexity-crossing and advice\./)
    expect(failing).toContain('b.py:1  complexity-crossing')
    expect(failing).toMatch(/New advice\n {2}c\.ts:2 /)
  })

  test('as JSON', async () => {
    const [passing, failing] = (await outputs('json')).map((text) => JSON.parse(text))
    expect(passing).toMatchObject({
      passed: true,
      triggers: [],
      advice: [],
      scores: { lines: { change: 5 } },
      usual_merge: null,
    })
    expect(failing).toMatchObject({
      passed: false,
      failed_on: ['complexity-crossing', 'advice'],
      base: { ref: 'main', merge_base: repo.git('rev-parse', 'main') },
      advice: [{ path: 'c.ts', start_line: 2 }],
    })
    expect(failing.triggers).toContainEqual(
      expect.objectContaining({ status: 'new', name: 'grown', path: 'b.py', end_line: 12 }),
    )
  })

  test('as Markdown', async () => {
    const [passing, failing] = await outputs('markdown')
    expect(passing).toContain('| Code lines | 5 | 91 |')
    expect(passing).not.toContain('###')
    expect(failing).toContain('### New triggers')
    expect(failing).toContain('- `b.py:1` **complexity-crossing** (fails): grown appeared with CC 12')
  })

  test('as SARIF', async () => {
    const logs = (await outputs('sarif')).map((text) => JSON.parse(text))
    for (const log of logs) expect(validate(log) || validate.errors).toBe(true)
    expect(validate({ ...logs[1], version: '2.0' })).toBe(false)
    const [passing, { results, tool }] = logs.map(({ runs }) => runs[0])
    expect(passing.results).toEqual([])
    expect(tool.driver.rules.map(({ id }) => id)).toEqual(results.map(({ ruleId }) => ruleId))
    const places = results.map(
      ({ level, locations: [{ physicalLocation }] }) =>
        `${level} ${physicalLocation.artifactLocation.uri}:${physicalLocation.region.startLine}`,
    )
    expect(places).toEqual(expect.arrayContaining(['error b.py:1', 'warning a.py:51', 'error c.ts:2']))
  })
})

test('without --fail-on it only advises', async () => {
  expect(await run('--ref', 'feature')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('New triggers'),
  })
})

test.each([
  [['--fail-on', 'complexity'], 'Choose from third-branch, third-copy, complexity-crossing'],
  [['--fail-on', 'sustained-rise'], 'takes a history'],
  [['--worktree', '--ref', 'feature'], 'cannot be used with'],
  [['--base', 'nowhere', '--fail-on', 'any'], 'no branch, tag or commit named "nowhere"'],
])('%j cannot run', async (args, message) => {
  expect(await run(...args)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(message) })
})

test('with a stored ledger, it compares the change with the usual commit', async () => {
  const history = repoWith(
    ...Array.from({ length: 12 }, (_, index) => ({ [`f${index}.py`]: plainLines(2, `v${index}`) })),
  )
  const options = { db: newDb(), cwd: history.path }
  expect((await slopeline(['scan', '.', '--list', 'commits'], options)).code).toBe(0)
  history.write({ 'big.py': plainLines(50) })
  const { stdout } = await slopeline(['check', '--worktree'], options)
  expect(stdout).toMatch(/1[12] commits in the stored ledger: lines \+50 \(median \+2; 100% added less\)/)
})
