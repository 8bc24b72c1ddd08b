/** Reads what a commit says of its own making. Invariant: no score ever enters, and no mark never means "human". */
import { agentCredited, type Naming } from './credits.ts'
import { KNOWN_AGENTS, MERGE_MESSAGES, type Agent } from './known-agents.ts'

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

type Clue = Naming & Mark

const CO_AUTHOR = /^co-authored-by:/i
const CREDIT = /^(?:assisted|generated)-by:(.*)/i
const LINE_PATTERNS = new WeakMap<Agent[], RegExp>()
const MAX_EVIDENCE_LENGTH = 200

/** The first mark in a commit's author, its subject or a line of its message. A tool outranks a model. */
export function markOf({ author, message }: Authorship, agents: Agent[] = KNOWN_AGENTS): Mark | undefined {
  const lines = linesWithMarks(message, agents)
  const clues = [
    byAuthor(author, agents),
    byPattern(agents, 'subject', message, 'Subject starts'),
    ...lines.map((line) => withEvidence(byLine(line, agents), line)),
    ...lines.map((line) => withEvidence(byCredit(line, agents), line)),
  ].filter((clue) => clue !== undefined)
  const { agent } = clues.find(({ isByModel }) => !isByModel) ?? clues[0] ?? {}
  const first = clues.find((clue) => clue.agent === agent)
  return first && { agent: first.agent, evidence: first.evidence }
}

/** The mark in the name of the branch that a merge brought in, which may be the only one that its commits have. */
export function branchMarkOf(message: string, agents: Agent[] = KNOWN_AGENTS): Mark | undefined {
  const name = MERGE_MESSAGES.map((pattern) => pattern.exec(message)?.[1]).find(Boolean)
  const agent = name && agents.find(({ branch }) => branch?.test(name))
  return agent ? { agent: agent.name, evidence: `Branch: ${name.slice(0, MAX_EVIDENCE_LENGTH)}` } : undefined
}

/** The name of the bot that wrote a commit, such as dependabot. A bot is no coding agent unless it is marked. */
export const botOf = (author: string): string | undefined => /^(.+)\[bot\]$/.exec(nameIn(author))?.[1]

/** Every commit of a history is read, and most lines hold no mark, so one search passes over them. */
function linesWithMarks(message: string, agents: Agent[]): string[] {
  let pattern = LINE_PATTERNS.get(agents)
  if (!pattern) {
    const starts = [CO_AUTHOR, CREDIT, ...agents.flatMap(({ line }) => line ?? [])]
    pattern = new RegExp(starts.map(({ source }) => source).join('|'), 'i')
    LINE_PATTERNS.set(agents, pattern)
  }
  return message
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => pattern.test(line))
    .map((line) => line.slice(0, MAX_EVIDENCE_LENGTH))
}

const withEvidence = (naming: Naming | undefined, evidence: string): Clue | undefined =>
  naming && { ...naming, evidence }

const byAuthor = (author: string, agents: Agent[]): Clue | undefined =>
  withEvidence(byAddress(author, agents), `Author: <${addressIn(author)}>`) ??
  byPattern(agents, 'authorName', nameIn(author), 'Author name')

/** Only the part that matched is kept, since the rest may be a person's name. */
function byPattern(
  agents: Agent[],
  key: 'authorName' | 'subject',
  text: string,
  label: string,
): Clue | undefined {
  const agent = agents.find((each) => each[key]?.test(text))
  return (
    agent && {
      agent: agent.name,
      isByModel: false,
      evidence: `${label}: ${agent[key]?.exec(text)?.[0].trim()}`,
    }
  )
}

function byAddress(person: string, agents: Agent[]): Naming | undefined {
  const address = addressIn(person)
  const tool = agents.find(({ addresses }) => addresses.includes(address))
  const agent = tool ?? agents.find(({ modelAddresses }) => modelAddresses?.includes(address))
  return agent && { agent: agent.name, isByModel: !tool }
}

function byLine(text: string, agents: Agent[]): Naming | undefined {
  const agent = agents.find(({ line }) => line?.test(text))
  if (agent) return { agent: agent.name, isByModel: false }
  return CO_AUTHOR.test(text) ? byAddress(text, agents) : undefined
}

function byCredit(line: string, agents: Agent[]): Naming | undefined {
  const credit = CREDIT.exec(line)?.[1]
  if (credit === undefined) return undefined
  const byName = agentCredited(credit)
  return byName?.isByModel === false ? byName : (byAddress(credit, agents) ?? byName)
}

const nameIn = (person: string): string => (person.split('<', 1)[0] ?? '').trim()

/** In angle brackets, or else the last word. */
const addressIn = (person: string): string =>
  (/<([^<>]*)>/.exec(person)?.[1] ?? person.split(/[\s:]/).at(-1) ?? '').trim().toLowerCase()
