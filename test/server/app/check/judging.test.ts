import { describe, expect, test } from 'vitest'
import { CHECK_FORMATS } from '../../../../server/formats/check/formats.ts'
import { branchOff, check as checkWith, triggersIn, wordy } from '../../../support/check.ts'
import { longFunction, times } from '../../../support/copies.ts'
import { scan } from '../../../support/scan.ts'

const check = (repo, failOn = ['recommended']) => checkWith(repo, { failOn })
const checkOf = (before, after, failOn) => check(branchOff(before, after), failOn)
const reportOf = (result) => CHECK_FORMATS.table(result)
const exported = (name, topic, count) => `export ${longFunction(name, topic, count)}`
const ifs = (count, topic, from = 0) =>
  times(count, (n) => `  if (job.${topic}${from + n} > limit) {\n    mark_${topic}${from + n}(job)\n  }\n`)
const branchy = (name, body) => `export function ${name}(job, limit) {\n${body}}\n`
const slug = (name, text) =>
  `export function ${name}(${text}) {\n  const lower = ${text}.trim().toLowerCase()\n  const dashed = lower.replace(/[^a-z]+/g, '-')\n  return encodeURIComponent(dashed)\n}\n`

describe('new-copy', () => {
  const helpers = exported('load', 'a', 12) + exported('save', 'b', 12)

  test('a copied file fails at its whole size, and names the original', async () => {
    const result = await checkOf({ 'z.ts': helpers }, { 'helpers-v2.ts': helpers })
    expect(result.failed).toEqual(['new-copy'])
    expect(result.triggers[0]).toMatchObject({
      location: { path: 'helpers-v2.ts', startLine: 1, endLine: 42 },
      message: 'These 42 lines repeat z.ts:1.',
    })
    expect(result.addedCode.verbosity).toBe(1)
  })

  test('so does a function with two conditions changed', async () => {
    const near = exported('read', 'a').replace('a1 > limit', 'a1 <= 3').replace('a11 > limit', 'other === 1')
    const { triggers } = await checkOf({ 'a.ts': exported('load', 'a') }, { 'b.ts': near })
    expect(triggers.find(({ kind }) => kind === 'new-copy').message).toBe(
      'read (49 lines) exists at a.ts:1, as load.',
    )
  })

  test('so does a small helper under another name', async () => {
    const result = await checkOf({ 'a.ts': slug('slugify', 'title') }, { 'b.ts': slug('toPath', 'name') })
    expect(result.triggers).toMatchObject([
      { kind: 'new-copy', fails: true, nextStep: expect.stringMatching(/^Call slugify/) },
    ])
  })

  test('code that moves, or copies that are all edited, are not new', async () => {
    const [one, other] = [exported('load', 'a', 12), exported('read', 'a', 12)]
    const renamed = (text) => text.replaceAll('input', 'request')
    expect(
      (await checkOf({ 'a.ts': helpers }, { 'a.ts': one, 'b.ts': exported('save', 'b', 12) })).triggers,
    ).toEqual([])
    const edited = await checkOf(
      { 'a.ts': one, 'b.ts': other },
      { 'a.ts': renamed(one), 'b.ts': renamed(other) },
    )
    expect([edited.triggers, edited.twins]).toEqual([[], []])
  })

  test('an edit to one copy is a notice, which never fails', async () => {
    const [one, other] = [exported('load', 'a', 12), exported('read', 'a', 12)]
    const result = await checkOf(
      { 'a.ts': one, 'b.ts': other },
      { 'a.ts': one.replace('> limit', '>= limit') },
    )
    expect(result.failed).toEqual([])
    expect(reportOf(result)).toMatch(/a\.ts:1 {2}twin-left-behind\n.* leaves its twin at b\.ts:1 unchanged/)
  })
})

describe('tangled functions', () => {
  test('ten more branches are worse, and two are not', async () => {
    const grown = (more) =>
      checkOf({ 'a.ts': branchy('run', ifs(36, 'a')) }, { 'a.ts': branchy('run', ifs(36 + more, 'a')) })
    expect([(await grown(10)).failed, (await grown(2)).failed]).toEqual([['worse'], []])
  })

  test('a new one fails the recommended gate only when it is well past the limit', async () => {
    const added = (count) => checkOf({ 'a.ts': '' }, { 'a.ts': branchy('run', ifs(count, 'a')) })
    expect([(await added(11)).failed, (await added(16)).failed]).toEqual([[], ['complexity-crossing']])
  })

  test('a split passes though two pieces are tangled, and the report leads with the gain', async () => {
    const sizes = { open: 11, close: 11, read: 8, send: 8, sort: 8, trim: 8, wait: 8 }
    const pieces = Object.entries(sizes)
    const whole = branchy('run', pieces.map(([topic, count]) => ifs(count, topic)).join(''))
    const split =
      branchy('run', pieces.map(([topic]) => `  ${topic}Job(job, limit)\n`).join('')) +
      pieces.map(([topic, count]) => branchy(`${topic}Job`, ifs(count, topic))).join('')
    const result = await checkOf({ 'a.ts': whole }, { 'a.ts': split }, ['recommended', 'complexity-crossing'])
    expect(reportOf(result)).toMatch(
      /^Passed\. .*\nrun \(CC 63\) became 8 functions, the largest of CC 12\. Its tangled mass fell/,
    )
  })

  test('numbered slices that share their state get no credit', async () => {
    const steps = (holder, from) =>
      times(
        8,
        (n) =>
          `        if job.k${from + n}:\n            ${holder}total = weigh${from + n}(${holder}total)\n`,
      )
    const before = `class Run:\n    def go(self, job):\n        total = 0\n${times(3, (n) => steps('', n * 8))}`
    const after = `class Run:\n    def go(self, job):\n        self.total = 0\n${times(3, (n) => `        self._part${n + 1}(job)\n`)}${times(3, (n) => `    def _part${n + 1}(self, job):\n${steps('self.', n * 8)}`)}`
    const report = reportOf(await checkOf({ 'a.py': before }, { 'a.py': after }))
    expect(report).toContain('The tangle was moved')
    expect(report).not.toMatch(/resolved/i)
  })

  test("a loop's body that becomes a callback goes on with the function's story", async () => {
    const loop = `export function run(jobs, limit) {\n  for (const job of jobs) {\n${ifs(30, 'a')}  }\n}\n`
    const callback = loop
      .replace('for (const job of jobs) {', 'jobs.forEach((job) => {')
      .replace(/}\n}\n$/, '})\n}\n')
    expect(triggersIn(await checkOf({ 'a.ts': loop }, { 'a.ts': callback }))).toEqual([])
  })

  test('SARIF is anchored on an added line, and its rules have help', async () => {
    const grown = branchy('run', ifs(5, 'a') + ifs(2, 'b') + ifs(4, 'a', 5))
    const { runs } = JSON.parse(
      CHECK_FORMATS.sarif(await checkOf({ 'a.ts': branchy('run', ifs(9, 'a')) }, { 'a.ts': grown })),
    )
    expect(runs[0].results[0].locations[0].physicalLocation.region.startLine).toBe(17)
    expect(Object.keys(runs[0].tool.driver.rules[0])).toEqual(
      expect.arrayContaining(['fullDescription', 'help']),
    )
  })
})

test('a formatter alone changes nothing', async () => {
  const laidOut = branchy('run', ifs(14, 'a')) + times(3, (n) => slug(`slug${n}`, 'title')) + wordy('big')
  const dense = laidOut
    .replace(/([^{}])\n\s*/g, '$1; ')
    .replace(/{\n\s*/g, '{ ')
    .replace(/}\n +/g, '} ')
    .replaceAll("'", '"')
  const result = await checkOf({ 'a.ts': dense }, { 'a.ts': laidOut })
  expect([result.triggers, result.advice, result.addedCode.codeLines]).toEqual([[], [], 0])
})

test('comments and a deleted test earn nothing', async () => {
  const code = 'def big(rows):\n    return len(rows) > 0 and rows == True\n'
  const padded = code + times(138, () => '# Now do the next step\n')
  const report = reportOf(
    await checkOf({ 'a.py': code, 'test_a.py': code }, { 'a.py': padded, 'test_a.py': null }),
  )
  expect(report).not.toMatch(/resolved|−|Verbosity/i)
})

test("what the base's tip holds already is not new", async () => {
  const parent = { 'a.ts': branchy('run', ifs(20, 'a')) + wordy('big') }
  const repo = branchOff({ 'base.ts': '' }, parent, { 'b.ts': wordy('small', 2) })
  repo.git('switch', '--quiet', 'main')
  repo.commit(parent)
  repo.git('switch', '--quiet', 'feature')
  const { triggers, advice } = await check(repo)
  expect([triggers.filter(({ location }) => location), advice.map(({ path }) => path)]).toEqual([
    [],
    ['b.ts'],
  ])
})

describe('saying no', () => {
  const tangled = branchy('run', ifs(20, 'a'))
  const swallowing = (comment) =>
    `def save(row):\n    try:\n        put(row)\n${comment}    except Exception:\n        pass\n`

  test('a comment silences its finding, is listed, and moves no score', async () => {
    const [plain, silenced] = await Promise.all(
      ['', '    # slopeline-ignore swallowed-error: the next save covers it\n'].map((comment) =>
        checkOf({ 'a.py': '' }, { 'a.py': swallowing(comment) }, ['advice']),
      ),
    )
    expect([plain.failed, silenced.failed]).toEqual([['advice'], []])
    expect(silenced.repository.flaggedLines).toBe(plain.repository.flaggedLines)
    expect(reportOf(silenced)).toMatch(/Newly silenced\n.*a\.py:4.*\n.*the next save covers it/)
  })

  test.each([
    ['a.ts', '// %', tangled],
    [
      'a.go',
      'package a\n// %',
      `func Run(job Job) {\n${times(20, (n) => `\tif job.A${n} {\n\t\tmark${n}()\n\t}\n`)}}\n`,
    ],
    [
      'a.rs',
      '/* % */\n#[inline]',
      `pub fn run(job: Job) {\n${times(20, (n) => `    if job.a${n} { mark${n}(); }\n`)}}\n`,
    ],
    ['a.rb', '# %', `def run(job)\n${times(20, (n) => `  mark${n} if job.a${n}\n`)}end\n`],
    [
      'A.java',
      'class A {\n  // %',
      `  @Override\n  void run(Job job) {\n${times(20, (n) => `    if (job.a${n}) mark${n}();\n`)}  }\n}\n`,
    ],
  ])('it works in %s, in a check and in a scan', async (path, comment, code) => {
    const repo = branchOff(
      { [path]: '' },
      { [path]: `${comment.replace('%', 'slopeline-ignore complexity-crossing: a table')}\n${code}` },
    )
    expect((await check(repo)).failed).toEqual([])
    const { alerts } = await scan(repo)
    expect(alerts.find(({ kind }) => kind === 'complexity-crossing')).toMatchObject({
      status: 'dismissed',
      reason: 'a table',
    })
  })

  test.each([
    ['complexity-crosing: a table', 'Did you mean complexity-crossing?'],
    ['complexity-crossing', 'gives no reason'],
    ['new-copy: a table', 'is unused'],
    ['', 'Write it as'],
  ])('"slopeline-ignore %s" is pointed out, and silences nothing', async (rest, words) => {
    const result = await checkOf({ 'a.ts': '' }, { 'a.ts': `// slopeline-ignore ${rest}\n${tangled}` })
    expect(result.failed).toEqual(['complexity-crossing'])
    expect(reportOf(result)).toContain(words)
  })

  test("the base's slopeline.json turns rules off by path, and accepts alerts by their id", async () => {
    const change = { 'a.ts': tangled + wordy('big'), 'old/b.ts': wordy('small', 2) }
    const { id } = (await checkOf({ 'a.ts': '' }, change)).triggers[0]
    const config = {
      'slopeline.json': JSON.stringify({
        off: { 'if-returning-booleans': ['old'] },
        accepted: { [id]: 'A table' },
      }),
    }
    const repo = branchOff({ 'a.ts': '', ...config }, change)
    const result = await check(repo)
    expect([result.failed, result.advice.map(({ path }) => path)]).toEqual([[], ['a.ts']])
    expect((await scan(repo)).alerts.find((alert) => alert.id === id)).toMatchObject({
      status: 'dismissed',
      reason: 'A table',
    })

    const loosened = await checkOf({ 'a.ts': '' }, { ...change, ...config })
    expect(loosened.failed).toEqual(['complexity-crossing'])
    expect(reportOf(loosened)).toContain(`Once this is merged: Alert ${id} is accepted: A table`)
  })
})

describe('a small piece that is written again', () => {
  const row = 'export interface Row {\n  id: string\n  size: number\n}\n'
  const other = 'export const limit = 1\n'

  test('is advice where the change wrote it, with its twin, in every format', async () => {
    const result = await checkOf({ 'z_z.ts': row }, { 'a.ts': other + row, 'z_z.ts': row + other })
    expect(result.failed).toEqual([])
    expect(result.advice).toMatchObject([{ rule: 'type-written-again', path: 'a.ts', startLine: 2 }])
    expect(reportOf(result)).toContain('type-written-again  (also at z_z.ts:1)')
    expect(CHECK_FORMATS.markdown(result)).toContain('Also at `z_z.ts:1`.')
    expect(JSON.parse(CHECK_FORMATS.json(result)).advice[0].related).toEqual([
      { path: 'z_z.ts', start_line: 1, end_line: 4 },
    ])
    const [{ relatedLocations }] = JSON.parse(CHECK_FORMATS.sarif(result)).runs[0].results
    expect(relatedLocations[0].physicalLocation.artifactLocation.uri).toBe('z_z.ts')
  })

  test('is none when it only moves, or its twin is in a test', async () => {
    expect((await checkOf({ 'a.ts': row + other }, { 'a.ts': other, 'b.ts': row })).advice).toEqual([])
    expect((await checkOf({ 'a.test.ts': row }, { 'b.ts': row })).advice).toEqual([])
  })

  test('is resolved on both sides when one of the two goes', async () => {
    const result = await checkOf({ 'a.ts': row, 'b.ts': other + row }, { 'b.ts': other })
    expect(result).toMatchObject({ advice: [], resolvedAdvice: 2 })
  })
})
