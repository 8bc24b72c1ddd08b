/** Reads what a commit says of its own making. Invariant: no score ever enters, and no mark never means "human". */

/** The committer is left out on purpose: a tool that stands only there made the commit, not the change. */
export interface Authorship {
  /** As in `Name <address>`. */
  author: string
  message: string
}

export interface Mark {
  agent: string
  /** The words in the commit that show it. */
  evidence: string
}

interface Agent {
  name: string
  /** Whole addresses in lower case, since names vary and people share them. */
  addresses: string[]
  authorName?: RegExp
  subject?: RegExp
  /** A line of the message, without its indent. */
  line?: RegExp
}

const onGitHub = (...accounts: string[]): string[] =>
  accounts.map((account) => `${account}@users.noreply.github.com`)

// Not here: copilot@github.com, which an editor has added to work done without Copilot,
// and 175728472+Copilot, which stands on accepted review suggestions.
const AGENTS: Agent[] = [
  {
    name: 'Claude Code',
    addresses: ['noreply@anthropic.com', ...onGitHub('41898282+claude[bot]', '209825114+claude[bot]')],
    line: /^(\W{0,8}generated with \[?claude code\b|claude-session:)/i,
  },
  { name: 'Codex', addresses: ['codex@openai.com', ...onGitHub('242516109+codex')] },
  {
    name: 'Copilot',
    addresses: onGitHub('198982749+copilot', '223556219+copilot'),
    authorName: /^copilot-swe-agent\[bot\]$/i,
    line: /^agent-logs-url:/i,
  },
  { name: 'Cursor', addresses: ['cursoragent@cursor.com'], line: /^made-with:\s*cursor\b/i },
  {
    name: 'Aider',
    addresses: ['aider@aider.chat', 'noreply@aider.chat', 'noreply@aider.dev'],
    authorName: /\(aider\)$/,
    subject: /^aider: /,
  },
  { name: 'Devin', addresses: onGitHub('158243242+devin-ai-integration[bot]') },
  { name: 'Jules', addresses: onGitHub('161369871+google-labs-jules[bot]') },
  { name: 'Gemini', addresses: ['gemini@google.com'] },
  { name: 'Amp', addresses: ['amp@ampcode.com'], line: /^amp-thread-id:/i },
  { name: 'OpenHands', addresses: ['openhands@all-hands.dev'] },
  { name: 'Factory', addresses: onGitHub('138933559+factory-droid[bot]') },
]

const BY_ADDRESS = new Map(AGENTS.flatMap((agent) => agent.addresses.map((address) => [address, agent])))
const CO_AUTHOR = /^co-authored-by:/i
const CREDIT = /^(assisted|generated)-by:\s*\S/i
const UNNAMED = 'Other agent'
const MAX_EVIDENCE_LENGTH = 200

/** The first mark that a commit bears: in its author, its subject, or a line of its message. */
export function markOf({ author, message }: Authorship): Mark | undefined {
  const lines = message.split('\n').map((line) => line.trim())
  return byAuthor(author) ?? bySubject(message) ?? byLine(lines, agentNamedBy) ?? byLine(lines, agentCredited)
}

/** The name of the bot that wrote a commit, such as dependabot. A bot is no coding agent unless it is marked. */
export const botOf = (author: string): string | undefined => /^(.+)\[bot\]$/.exec(nameIn(author))?.[1]

function byAuthor(author: string): Mark | undefined {
  const address = addressIn(author)
  const known = BY_ADDRESS.get(address)
  if (known) return { agent: known.name, evidence: `Author: <${address}>` }
  const name = nameIn(author)
  const named = AGENTS.find(({ authorName }) => authorName?.test(name))
  // Only the part that matched is kept, since the rest is a person's name.
  return named && { agent: named.name, evidence: `Author name: ${named.authorName?.exec(name)?.[0]}` }
}

function bySubject(message: string): Mark | undefined {
  const agent = AGENTS.find(({ subject }) => subject?.test(message))
  return (
    agent && { agent: agent.name, evidence: `Subject starts: ${agent.subject?.exec(message)?.[0].trim()}` }
  )
}

function byLine(lines: string[], agentOf: (line: string) => string | undefined): Mark | undefined {
  for (const line of lines) {
    const agent = agentOf(line)
    if (agent) return { agent, evidence: line.slice(0, MAX_EVIDENCE_LENGTH) }
  }
  return undefined
}

const agentNamedBy = (text: string): string | undefined =>
  (CO_AUTHOR.test(text) ? BY_ADDRESS.get(addressIn(text)) : AGENTS.find(({ line }) => line?.test(text)))?.name

/** These trailers are open to any tool, so the agent goes by the name that follows, where it is a known one. */
function agentCredited(line: string): string | undefined {
  if (!CREDIT.test(line)) return undefined
  const words = line.toLowerCase().split(/[^a-z]+/)
  return AGENTS.find(({ name }) => words.includes(name.toLowerCase().replace(/ .*/, '')))?.name ?? UNNAMED
}

const nameIn = (person: string): string => (person.split('<', 1)[0] ?? '').trim()

/** In angle brackets, or else the last word. */
const addressIn = (person: string): string =>
  (/<([^<>]*)>/.exec(person)?.[1] ?? person.split(/[\s:]/).at(-1) ?? '').trim().toLowerCase()
