/** Compares what a comment says with what code says, word by word. */

const list = (text: string): string[] => text.split(/\s+/)

/** These carry no meaning of their own. A word such as `only`, `first` or `because` does. */
const FILLERS = new Set(
  list(`a an the this that these its it our we us let s to of for from in into on onto at by with as and is are be has have
  been was there now then here up out over through given specified provided using instance object variable value data
  new all any back do does already just also some their own
  info information details`),
)

/** Each row has the words that comments and names use for one action or thing. */
const ACTIONS = [
  'get fetch retrieve obtain read load find lookup look extract grab query',
  'create make build construct generate new init initialize initialise instantiate setup mkdir',
  'add append push insert include put register',
  'remove delete del rm drop unlink pop discard',
  'save store write persist',
  'set update assign configure',
  'clear reset',
  'clean cleanup',
  'check verify validate ensure test assert',
  'run execute exec call invoke perform',
  'start begin launch',
  'log print console logger println display show output',
  'send emit dispatch',
  'throw raise',
  'calculate compute calc',
  'wait sleep',
].map(list)
const THINGS = [
  'error err exception exc',
  'message msg',
  'context ctx',
  'index idx',
  'button btn',
  'database db',
  'configuration config cfg',
  'directory dir folder',
  'arguments args',
  'parameters params',
  'length len size',
  'number num count',
  'temporary tmp temp',
  'source src',
  'response res resp',
  'request req',
  'command cmd',
  'element el',
  'environment env',
  'options opts',
  'repository repo',
  'document doc',
  'maximum max',
  'minimum min',
].map(list)

/** What the marks and keywords of code say, in words. */
const IMPLIED: [code: RegExp, words: string][] = [
  [/[^=!<>]=[^=>]/, 'get set create calculate define declare store save determine prepare result'],
  [/\w\(/, 'call'],
  [/^return\b/, 'result'],
  [/\+\+|\+= 1\b/, 'increment increase add one 1'],
  [/--(?!\w)|-= 1\b/, 'decrement decrease subtract one 1'],
  [/ \+=? /, 'add sum'],
  [/ -=? /, 'subtract'],
  [/ \*=? /, 'multiply'],
  [/ \/=? /, 'divide'],
  [/= (0|""|''|\[\]|\{\}|null|nil|None|undefined);?$/m, 'reset empty zero'],
  [/\[\]/, 'list array'],
  [/\{\}/, 'dict dictionary map'],
  [/^(for|foreach|while)\b|\.(forEach|each|map)\b/, 'loop iterate each every all process'],
  [/^(if|elif|unless|assert)\b/, 'if when whether check exists present available handle'],
  [
    /^(if|elif|unless)\b.*(!|\bnot\b|== ?(0|null|nil|undefined)|is None)/,
    'no not missing empty null nil none undefined',
  ],
  [/^if\b[^]*\b(return|continue)\b/, 'skip early exit'],
  [/\b(is|has|can|should)[A-Z_]|: ?bool(ean)?\b/, 'check if whether determine true'],
  [/^try\b/, 'try attempt'],
  [/^(export )?(async )?(def|function|fn|func)\b|=>/, 'function method helper define'],
  [/\b(str|String|int|float|Number|list|to_?[A-Za-z]+)\(/, 'convert'],
  [/^(import|from)\b|\brequire\(/, 'import module'],
]

const stem = (word: string): string =>
  word
    .replace(/ie[sd]$/, 'y')
    .replace(/(?<=...)(ing|ed|ion|(?<!s)s)$/, '')
    .replace(/(?<=..)e$/, '')
    .replace(/(.)\1$/, '$1')

const MEANINGS = new Map(
  [...ACTIONS, ...THINGS].flatMap((words) => words.map((word) => [stem(word), stem(words[0] ?? '')])),
)

const meaningOf = (word: string): string => MEANINGS.get(stem(word)) ?? stem(word)

/** `parseHTTPBody` and `parse_http_body` are the same three words. */
const wordsIn = (text: string): string[] =>
  (text.match(/[A-Z]?[a-z]+|[A-Z]+s?(?![a-z])|\d+/g) ?? []).map((word) => word.toLowerCase())

export const meaningfulWords = (text: string): string[] => wordsIn(text).filter((word) => !FILLERS.has(word))

const IMPLIED_MEANINGS = IMPLIED.map(([code, words]) => ({ code, meanings: list(words).map(meaningOf) }))

const VERBS = new Set([
  ...ACTIONS.flat(),
  ...list(`if return loop iterate increment decrement define declare import convert determine prepare skip process handle parse
    sort filter close open stop apply render format copy join split merge replace encode decode count use try attempt
    detect resolve restore collect normalize sanitize mark track record notify listen subscribe cancel kill scan
    search match transform serialize refresh reload toggle enable disable connect disconnect attach select hide warn
    compare take move rename export upload download trim strip map deduplicate flush spawn schedule trigger`),
])

export const isVerb = (word = ''): boolean => VERBS.has(word)

const QUALIFIERS = new Set(
  list(`only first last again before after not no never always still once so until unless without even but or else more less
    per under above below inside outside within between except instead because since while special default fallback
    both each every existing legacy old older stale same ms milliseconds seconds minutes bytes pixels px percent`),
)

/** Whether a word tells when, how or how much, which code seldom says. */
export const qualifies = (word: string): boolean => QUALIFIERS.has(word) || /^\d|(ly|ed|est|ing)$/.test(word)

export const saysAll = (code: string, words: string[]): boolean => unsaidBy(code, words).length === 0

/** The words that the code's names, keywords and marks do not say. */
export function unsaidBy(code: string, words: string[]): string[] {
  const names = wordsIn(code)
  const said = new Set(names.map(meaningOf))
  const isNamed = (word: string): boolean =>
    said.has(meaningOf(word)) ||
    names.some((name) => name.length >= 3 && word.length > name.length + 1 && word.startsWith(name))
  const isImplied = (word: string): boolean =>
    IMPLIED_MEANINGS.some((sign) => sign.meanings.includes(meaningOf(word)) && sign.code.test(code))
  return words.filter((word) => !isNamed(word) && !isImplied(word))
}
