/** A team's own marks. They come from a repository, so they are plain text and never patterns. */
import type { TeamAgent } from '../../select/settings.ts'
import { KNOWN_AGENTS, startingWith, type Agent } from './known-agents.ts'

/** The team's come first, so that they can name a mark that is also on our list. */
export const agentsWith = (team: TeamAgent[] = []): Agent[] => [...team.map(agentOf), ...KNOWN_AGENTS]

const agentOf = ({ name, addresses, trailers, subjects, branches }: TeamAgent): Agent => ({
  name,
  addresses: addresses.map((address) => address.toLowerCase()),
  ...(trailers.length > 0 && { line: startingWith(...trailers.map(trailerPattern)) }),
  ...(subjects.length > 0 && { subject: startingWith(...subjects.map(wholeWords)) }),
  ...(branches.length > 0 && { branch: startingWith(...branches.map(literal)) }),
})

const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')

/** So that `AI` is not found in `Aim`. */
const wholeWords = (text: string): string => literal(text) + (/\w$/.test(text) ? '\\b' : '')

function trailerPattern(trailer: string): string {
  const [key = '', ...value] = trailer.split(':')
  if (value.length === 0) return `${literal(key)}\\s*(?::|$)`
  return `${literal(key.trim())}\\s*:\\s*${wholeWords(value.join(':').trim())}`
}
