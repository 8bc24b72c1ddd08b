import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { wordy } from '../support/check.ts'
import { functionWithCc } from '../support/code.ts'
import { scratch } from '../support/repo.ts'
import { column, repoWith } from '../support/scan.ts'
import { BIN, newDb } from '../support/slopeline.ts'

const slug = (name, text) =>
  `export function ${name}(${text}: string) {\n  const lower = ${text}.trim().toLowerCase()\n  const parts = lower.split(/\\W+/).filter(Boolean)\n  return parts.slice(0, 8).join('-')\n}\n`

const repo = repoWith(
  { 'src/text.ts': slug('makeSlug', 'title') + wordy('isFull'), 'app.py': functionWithCc('route', 4) },
  { 'app.py': functionWithCc('route', 16) },
)

const client = new Client({ name: 'test', version: '1' })
await client.connect(
  new StdioClientTransport({
    command: process.execPath,
    args: [BIN, 'mcp', '--db', newDb()],
    cwd: scratch(),
  }),
)
afterAll(() => client.close())

async function call(name, path, more = {}) {
  const { content, isError } = await client.callTool({
    name,
    arguments: { path: join(repo.path, path), ...more },
  })
  return `${isError ? 'ERROR ' : ''}${content[0].text}`
}

test('it offers four tools, each of which takes a path', async () => {
  const { tools } = await client.listTools()
  expect(column(tools, 'name')).toEqual(['check', 'priorities', 'find_similar', 'explain'])
  expect(tools.filter(({ inputSchema }) => !inputSchema.properties.path)).toEqual([])
})

test('check follows the edits from call to call', async () => {
  expect(await call('check', '')).toMatch(/^Passed/)
  repo.write({ 'src/new.ts': slug('toKey', 'label') })
  expect(await call('check', 'src/new.ts')).toMatch(
    /^Failed[^]*src\/new\.ts:1 +new-copy[^]*exists at src\/text\.ts:1/,
  )
  repo.write({ 'src/new.ts': null })
})

test('priorities have a place, a commit and a next step, and keep to the folder', async () => {
  expect(await call('priorities', '')).toMatch(
    new RegExp(`^1\\. route +app\\.py:1\\n.*CC 16.*\\n.*${repo.git('rev-parse', '--short=8', 'HEAD')}`),
  )
  expect(await call('priorities', 'src')).toMatch(/^Nothing to fix first/)
})

test.each([
  [
    'a name in other words',
    'src/later.ts',
    { name: 'create_slug' },
    /similar name[^]*src\/text\.ts:1-5 +makeSlug/,
  ],
  [
    'code under other names',
    '',
    { code: slug('toKey', 'label') },
    /^This exists already[^]*makeSlug +\(the same code\)/,
  ],
  [
    'nothing for what is new',
    '',
    { name: 'sendMail', code: 'function sendMail(to) {\n  return transport.send({ to })\n}' },
    /^Nothing like it/,
  ],
  ['that it needs a question', '', {}, /^ERROR .*\nGive a `name`/],
])('find_similar finds %s', async (_, path, question, answer) => {
  expect(await call('find_similar', path, question)).toMatch(answer)
})

test.each([
  ['app.py', { name: 'route' }, /^route: CC 16[^]*route is tangled/],
  ['src/text.ts', {}, /src\/text\.ts:7 /],
  ['src/text.ts', { line: 2 }, /^makeSlug: [^]*Nothing in it needs to change/],
  ['', { rule: 'new-copy' }, /slopeline-ignore new-copy: reason/],
  ['', { rule: 'new-cpy' }, /^ERROR [^]*Did you mean new-copy/],
  ['gone.py', {}, /^ERROR There is nothing at/],
])('explain %s %j', async (path, question, answer) => {
  expect(await call('explain', path, question)).toMatch(answer)
})
