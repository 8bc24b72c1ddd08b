import { expect, test } from 'vitest'
import { findArrival } from '../../../core/analysis/agents/arrival.ts'
import { botOf, markOf } from '../../../core/analysis/agents/marks.ts'

const SOMEONE = 'Test <test@example.org>'
const gitHub = (account) => `<${account}@users.noreply.github.com>`

test.each([
  ['Claude Code', '<noreply@anthropic.com>'],
  ['Claude Code', gitHub('41898282+claude[bot]')],
  ['Claude Code', gitHub('209825114+claude[bot]')],
  ['Codex', '<codex@openai.com>'],
  ['Codex', gitHub('242516109+Codex')],
  ['Copilot', gitHub('198982749+Copilot')],
  ['Copilot', gitHub('223556219+Copilot')],
  ['Cursor', '<cursoragent@cursor.com>'],
  ['Aider', '<aider@aider.chat>'],
  ['Aider', '<noreply@aider.chat>'],
  ['Aider', '<NoReply@aider.dev>'],
  ['Devin', gitHub('158243242+devin-ai-integration[bot]')],
  ['Jules', gitHub('161369871+google-labs-jules[bot]')],
  ['Gemini', '<gemini@google.com>'],
  ['Amp', '<amp@ampcode.com>'],
  ['OpenHands', '<openhands@all-hands.dev>'],
  ['Factory', gitHub('138933559+factory-droid[bot]')],
])('%s is known by %s, as author or co-author, and only by the whole address', (agent, address) => {
  const trailer = `co-AUTHORED-by: Any Name ${address}`
  expect(markOf({ author: `Any Name ${address}`, message: 'Fix' })?.agent).toBe(agent)
  expect(markOf({ author: SOMEONE, message: `Fix\r\n\r\n  ${trailer}\r\n` })).toEqual({
    agent,
    evidence: trailer,
  })
  for (const near of [address.replace('<', '<1'), address.replace('>', '.example.org>')])
    expect(
      markOf({ author: `Any Name ${near}`, message: `Fix\n\nCo-authored-by: Any ${near}` }),
    ).toBeUndefined()
})

test.each([
  ['🤖 Generated with [Claude Code](https://claude.ai/code)', 'Claude Code'],
  ['Generated with Claude Code', 'Claude Code'],
  ['claude-session: 1', 'Claude Code'],
  ['Agent-Logs-Url: https://example.org/1', 'Copilot'],
  ['Made-with: Cursor', 'Cursor'],
  ['Amp-Thread-ID: 1', 'Amp'],
  ['Assisted-by: Claude:opus', 'Claude Code'],
  ['Generated-By: an example tool', 'Other agent'],
  ['Made-with: love', undefined],
  ['Drop the "Generated with Claude Code" footer', undefined],
  ['Write to noreply@anthropic.com', undefined],
  ['aider: only a subject counts', undefined],
  ['Co-authored-by: Copilot <copilot@github.com>', undefined],
  [`Co-authored-by: Copilot ${gitHub('175728472+Copilot')}`, undefined],
])('the line %s marks %s', (line, agent) => {
  expect(markOf({ author: SOMEONE, message: `Fix\n\n${line}` })?.agent).toBe(agent)
})

test.each([
  ['Devin <devin@example.org>', undefined, undefined],
  ['Test <aider@example.org>', undefined, undefined],
  [`dependabot[bot] ${gitHub('49699333+dependabot[bot]')}`, undefined, 'dependabot'],
  ['copilot-swe-agent[bot] <bot@example.org>', 'Copilot', 'copilot-swe-agent'],
  ['Test (aider) <test@example.org>', 'Aider', undefined],
  ['', undefined, undefined],
])('the author %s is the agent %s and the bot %s', (author, agent, bot) => {
  expect([markOf({ author, message: 'Fix' })?.agent, botOf(author)]).toEqual([agent, bot])
})

test('evidence names no person', () => {
  expect(markOf({ author: 'Test (aider) <test@example.org>', message: 'Fix' }).evidence).toBe(
    'Author name: (aider)',
  )
  expect(markOf({ author: SOMEONE, message: 'aider: Fix' }).evidence).toBe('Subject starts: aider:')
})

const gap = (length) => '.'.repeat(length)

test.each([
  ['no marks', gap(60), -1],
  ['four marks', '..MMMM', -1],
  ['five marks', '..MMMMM', 2],
  ['a trial, and later steady use', `M${gap(10)}${'M..'.repeat(20)}`, 11],
  ['one burst', `${'M'.repeat(20)}${gap(40)}`, -1],
  ['steady use that ended', `.${'M'.repeat(50)}${gap(100)}`, 1],
  ['one in ten', `.${`M${gap(9)}`.repeat(6)}`, 1],
  ['marks between floods of bots', `.${`M${'b'.repeat(30)}`.repeat(5)}`, 1],
])('steady use with %s', (_, line, position) => {
  const incoming = [...line].map((kind) => ({
    marks: kind === 'M' ? [{}] : [],
    bot: kind === 'b' ? 'bot' : null,
  }))
  expect(findArrival(incoming)).toBe(position)
})
