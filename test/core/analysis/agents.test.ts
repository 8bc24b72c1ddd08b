import { describe, expect, test } from 'vitest'
import { findArrival } from '../../../core/analysis/agents/arrival.ts'
import { botOf, branchMarkOf, markOf } from '../../../core/analysis/agents/marks.ts'
import { agentsWith } from '../../../core/analysis/agents/team-agents.ts'
import { parseConfig } from '../../../core/input/config.ts'
import { CREDITS } from './credits.ts'

const SOMEONE = 'Test <test@example.org>'
const gitHub = (account) => `<${account}@users.noreply.github.com>`

test.each([
  ['Claude Code', '<noreply@anthropic.com>'],
  ['Claude Code', gitHub('41898282+claude[bot]')],
  ['Claude Code', gitHub('209825114+claude[bot]')],
  ['Claude Code', gitHub('242468646+Claude')],
  ['Codex', '<noreply@openai.com>'],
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
  ['Crush', '<crush@charm.land>'],
  ['opencode', '<noreply@opencode.ai>'],
  ['Qwen Code', '<qwen-coder@alibabacloud.com>'],
  ['Warp', '<agent@warp.dev>'],
  ['Warp', '<oz-agent@warp.dev>'],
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
  ['💘 Generated with Crush', 'Crush'],
  ['🤖 Generated with [opencode](https://opencode.ai)', 'opencode'],
  ['Replit-Commit-Author: Agent', 'Replit'],
  ['Replit-Commit-Author: Deployment', undefined],
  ['Generated with crushed.py', undefined],
  ['Co-authored-by: Claude <noreply@anthropic.com>\nMade-with: Cursor', 'Cursor'],
  ['Co-authored-by: GPT <noreply@openai.com>\nAssisted-by: Windsurf', 'Other agent'],
  ['Assisted-by: LLM\nCo-authored-by: Claude <noreply@anthropic.com>', 'Claude Code'],
  ['Assisted-by: Test\nAssisted-by: Codex', 'Codex'],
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

test.each(CREDITS)('a credit to "%s" marks %s', (credit, agent) => {
  for (const key of ['Assisted-by', 'GENERATED-BY'])
    expect(markOf({ author: SOMEONE, message: `Fix\n\n${key}: ${credit}` })?.agent ?? 'nobody').toBe(agent)
})

test.each([
  'Merge pull request #1 from team/BRANCH\n\nFix',
  "Merge branch 'BRANCH'",
  "Merge branch 'refs/heads/BRANCH'",
  "Merge remote-tracking branch 'refs/remotes/origin/BRANCH'",
  "Merge branch 'BRANCH' into 'main'",
  "Merge remote-tracking branch 'origin/BRANCH' into dev",
  "Merge pull request 'Fix it' (#1) from BRANCH into main",
  "Merge pull request 'Fix it' (#1) from guest/shop:BRANCH into main",
  'Merge pull request 1 from BRANCH into main',
  'Merge pull request #1 in KEY/shop from BRANCH to main',
  'Pull request #1: Fix\n\nMerge in KEY/shop from BRANCH to main',
  'Merged in BRANCH (pull request #1)',
])('the branch is read from %j', (message) => {
  const markFor = (branch) => branchMarkOf(message.replace('BRANCH', branch))
  expect(markFor('codex/fix')).toEqual({ agent: 'Codex', evidence: 'Branch: codex/fix' })
  expect(markFor('cursor/fix').agent).toBe('Cursor')
  for (const branch of ['fix/cursor/blink', 'cursor-fix', 'codex']) expect(markFor(branch)).toBeUndefined()
})

test.each([
  'Merge pull request #1 from cursor/fix',
  "Merge branch 'main' into codex/fix",
  `Revert "Merge branch 'codex/fix'"`,
])('no agent branch is merged by %j', (message) => {
  expect(branchMarkOf(message)).toBeUndefined()
})

describe("a team's own marks", () => {
  const configured = (agents) => parseConfig(JSON.stringify({ agents }), 'slopeline.json').agents
  const agents = agentsWith(
    configured([
      {
        name: 'Ours',
        addresses: [' Agent@Example.org', 'noreply@openai.com'],
        trailers: ['AI-Assisted: yes', 'Agent-Run', 'Agent-Log:', 'Written by (a|b)+'],
        subjects: ['[agent]', 'AI'],
        branches: ['agent.1/'],
      },
    ]),
  )

  test.each([
    ['Fix\n\nCo-authored-by: Any <agent@example.org>', 'Ours'],
    ['Fix\n\nCo-authored-by: Any <noreply@openai.com>', 'Ours'],
    ['Fix\n\nai-assisted:Yes, mostly', 'Ours'],
    ['Fix\n\nAgent-Run: 7', 'Ours'],
    ['Fix\n\nAgent-Log: 7', 'Ours'],
    ['Fix\n\nWritten by (a|b)+', 'Ours'],
    ['[Agent] Fix', 'Ours'],
    ['AI: fix', 'Ours'],
    ["Merge branch 'agent.1/fix'", 'Ours'],
    ['Fix\n\nMade-with: Cursor', 'Cursor'],
    ['Fix\n\nAI-Assisted: yesterday', undefined],
    ['Fix\n\nAI-Assisted: no', undefined],
    ['Fix\n\nAgent-Run is a key', undefined],
    ['Fix\n\nWritten by ab', undefined],
    ['Aim higher', undefined],
    ['a fix', undefined],
    ["Merge branch 'agent-1/fix'", undefined],
  ])('%j is marked by %s', (message, agent) => {
    expect((markOf({ author: SOMEONE, message }, agents) ?? branchMarkOf(message, agents))?.agent).toBe(agent)
  })

  test.each([
    [{ name: 'Ours' }, 'has no mark'],
    [{ addresses: ['agent@example.org'] }, 'name" must be text'],
    [{ name: 'Ours', addresses: ['@example.org'] }, 'must be a whole address'],
    [{ name: 'Ours', addresses: 'agent@example.org' }, 'must be a list'],
    [{ name: 'Ours', branches: ['agent/*'] }, 'wildcard'],
    [{ name: 'Ours', subjects: ['^AI'] }, 'regular expression'],
    [{ name: 'Ours', trailers: [' '] }, 'is empty'],
    [{ name: 'Ours', branch: ['agent/'] }, 'unknown key "branch"'],
    [{ name: 'Ours\u001b[2J', branches: ['agent/'] }, 'plain text'],
  ])('%j is refused: %s', (agent, cause) => {
    expect(() => configured([agent])).toThrow(cause)
  })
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
