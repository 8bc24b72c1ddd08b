/** Reads whom `Assisted-by:` or `Generated-By:` names: a tool, a model, or neither. */
import { CREDIT_WORDS, KNOWN_AGENTS, OTHER_AGENT } from './known-agents.ts'

/** An agent that a commit names. */
export interface Naming {
  agent: string
  /** Only its maker's model was named, which any tool may have run. */
  isByModel: boolean
}

const { otherTools, otherModels, makers, ambiguous, productWords, unnamed } = CREDIT_WORDS

const named = (agent: string, names: string, isByModel: boolean): Naming & { pattern: RegExp } => ({
  agent,
  isByModel,
  pattern: new RegExp(`^(?:${names})(?![a-z])`),
})

/** Tools come first, since the tool outranks the model. */
const NAMES = [
  ...KNOWN_AGENTS.map(({ name, creditedAs = [name.toLowerCase()] }) =>
    named(name, creditedAs.join('|'), false),
  ),
  named(OTHER_AGENT, otherTools, false),
  ...KNOWN_AGENTS.flatMap(({ name, model }) => (model ? named(name, model, true) : [])),
  named(OTHER_AGENT, otherModels, true),
]

const ADDRESS = /<[^<>]*>|\S*@\S+/g
const NOBODY = /^(?:no|none|not|n\/a)\b/i
const BETWEEN_NAMES = /[,;:/()[\]+|]|(?<=[\s(])(?:-|and|in|using|via|with)\s/
const MAKER = new RegExp(`^(?:(?:${makers})(?: |$))+`)
const NAMESAKE = new RegExp(
  `^(?:${ambiguous}) (?!(?:[a-z]+ ?)?\\d|(?:${productWords}|${otherModels})\\b)| on git(?:hub|lab)$`,
)
const AMBIGUOUS_ALONE = new RegExp(`^(?:${ambiguous})$`)

/** `credit` is what follows the trailer's colon. */
export function agentCredited(credit: string): Naming | undefined {
  const words = credit.replace(ADDRESS, '').trim()
  const phrases = words.toLowerCase().split(BETWEEN_NAMES).map(plainPhrase)
  const isPersonWithAddress =
    credit.includes('@') && phrases.length === 1 && AMBIGUOUS_ALONE.test(phrases[0] ?? '')
  if (NOBODY.test(words) || isPersonWithAddress) return undefined
  const found = firstNamed(phrases)
  if (!found) return unnamed.test(words) ? { agent: OTHER_AGENT, isByModel: true } : undefined
  return found.isByModel && namesOtherTool(words) ? { agent: OTHER_AGENT, isByModel: false } : found
}

const plainPhrase = (phrase: string): string =>
  phrase
    .replace(/[\s_"'`*.-]+/g, ' ')
    .trim()
    .replace(MAKER, '')

function firstNamed(phrases: string[]): Naming | undefined {
  const candidates = phrases.filter((phrase) => !NAMESAKE.test(phrase))
  const found = NAMES.find(({ pattern }) => candidates.some((phrase) => pattern.test(phrase)))
  return found && { agent: found.agent, isByModel: found.isByModel }
}

/** In `TOOL:MODEL` and `MODEL via TOOL`, the place of a word shows that it is a tool, though we do not know it. */
function namesOtherTool(words: string): boolean {
  const [, beforeColon, afterVia] = /^([^:()]+):|\svia\s(.+)/.exec(words.toLowerCase()) ?? []
  const tool = plainPhrase(beforeColon ?? afterVia ?? '')
  return tool !== '' && !firstNamed([tool])
}
