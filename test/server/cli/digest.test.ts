import { expect, test } from 'vitest'
import { showDigest } from '../../../core/text/digest.ts'
import { DIGEST_FORMATS } from '../../../server/formats/digest.ts'
import { functionWithCc, plainLines } from '../../support/code.ts'
import { longFunction } from '../../support/copies.ts'
import { serveGit } from '../../support/git-server.ts'
import { createRepo, scratch } from '../../support/repo.ts'
import { column } from '../../support/scan.ts'
import { newDb, slopeline } from '../../support/slopeline.ts'

const daysAgo = (days) => ({ date: new Date(Date.now() - days * 86_400_000).toISOString() })
const parent = scratch()

const busy = createRepo({ name: 'busy', parent })
busy.commit(
  {
    'a.py': functionWithCc('grows', 4),
    'b.py': functionWithCc('worsens', 12),
    'c.py': functionWithCc('mends', 14),
    'd.ts': `export ${longFunction('load', 'x')}`,
  },
  daysAgo(30),
)
busy.git('tag', '--annotate', '--message', 'One', 'v1')
const commits = {
  grows: busy.commit({ 'a.py': functionWithCc('grows', 16) }, daysAgo(5)),
  worsens: busy.commit({ 'b.py': functionWithCc('worsens', 20) }, daysAgo(4)),
  mends: busy.commit({ 'c.py': functionWithCc('mends', 3) }, daysAgo(3)),
  read: busy.commit({ 'e.ts': `export ${longFunction('read', 'x')}` }, daysAgo(2)),
}
busy.commit({ 'f.py': plainLines(2) }, daysAgo(1))

const quiet = createRepo({ name: 'quiet', parent })
quiet.commit({ 'a.py': functionWithCc('old', 30) }, daysAgo(30))

const digestOf = async (...args) =>
  JSON.parse((await slopeline(['digest', ...args, '--format', 'json'])).stdout).digests[0]

test('it tells what is new, worse and fixed, each with its commit, and what to fix next', async () => {
  const digest = await digestOf(busy.path)
  const told = (items) => Object.fromEntries(items.map(({ name, caused_by }) => [name, caused_by]))
  expect([digest.new, digest.worse, digest.fixed].map(told)).toEqual([
    { grows: commits.grows, read: commits.read },
    { worsens: commits.worsens },
    { mends: commits.mends },
  ])
  expect([digest.worse[0].message, digest.fixed[0].message]).toEqual([
    expect.stringContaining('from CC 12 to 20'),
    expect.stringContaining('no longer'),
  ])
  expect(digest).toMatchObject({ commits: 5, quiet: false, next: { kind: 'function', name: 'load' } })
})

test('it starts at a length, a date or a ref, of a remote too', async () => {
  const server = await serveGit(parent)
  const starts = [
    [busy.path, '--since', '3w'],
    [busy.path, '--since', daysAgo(10).date.slice(0, 10)],
    [busy.path, '--since', 'HEAD~5'],
    [`${server.url}/busy`, '--since', 'v1'],
  ]
  for (const args of starts)
    expect((await digestOf(...args)).from_commit).toBe(busy.git('rev-parse', 'v1^{commit}'))
  await server.close()
  expect(await slopeline(['digest', busy.path, '--since', 'lately'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no date, length or ref'),
  })
})

test('of all that are stored the worst comes first, a quiet one is one line, and a lost one stops nothing', async () => {
  const [db, lost] = [newDb(), createRepo({ name: 'lost' })]
  lost.commit({ 'a.py': plainLines(1) })
  await slopeline(['scan', lost.path, quiet.path, busy.path, '--jobs', '1'], { db })
  lost.write({ '.git': null })
  const { code, stdout } = await slopeline(['digest', '--format', 'markdown'], { db })
  const [, first, ...others] = stdout.trim().split('\n\n')
  expect(code).toBe(2)
  expect(first).toMatch(/^\*\*busy\*\*: Getting worse\..*\n- New: [^]*- Fix next: /)
  expect(others).toEqual(['**quiet**: Quiet. No commits.', expect.stringContaining('Not read.')])
})

test('its Markdown fits a chat message however many there are', () => {
  const one = showDigest({
    commits: 3,
    lines: { from: 1, to: 2 },
    movements: [],
    items: [],
    newAdvice: 0,
    next: null,
  })
  const digests = Array.from({ length: 200 }, (_, at) => ({ ...one, name: `service-${at}` }))
  const text = DIGEST_FORMATS.markdown({ since: '1w', digests, failures: [] })
  expect(text.length).toBeLessThanOrEqual(3000)
  expect(text.match(/Quiet/g).length + Number(/And (\d+) more/.exec(text)[1])).toBe(
    column(digests, 'name').length,
  )
})
