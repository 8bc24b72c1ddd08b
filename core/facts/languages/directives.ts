/**
 * Takes out `#if` and its kin, which the grammars of C and C# read only between whole statements.
 * Invariant: each line stays where it is.
 */

/** The code from an `#if` or an `#else` up to the next directive of its group. */
interface Branch {
  start: number
  end: number
  isNeverTaken: boolean
}

type Range = [start: number, end: number]

const COMMENTS_AND_STRINGS =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:[^"\\\n]|\\[^])*"?|'(?:[^'\\\n]|\\.[^'\n]{0,8})'|\\\n/g
const CONDITIONAL = /^[ \t]*#[ \t]*(if|el|endif)(?:n?def|se|if(?:n?def)?)?\b(.*)/gm
const NEVER = /^\s*(0|false)\s*$/
const OTHER_DIRECTIVES = /^[ \t]*#.*/gm
// A branch is read once for each group around it, so reading at every depth would take quadratic time.
const MAX_DEPTH_READ = 16
const HAS_CONDITIONAL = /#[ \t]*if/

/** Every branch is kept where each holds whole statements. Where they are halves of one, only the first is. */
export function withoutConditionals(text: string): string {
  if (!HAS_CONDITIONAL.test(text)) return text
  const code = text.replace(COMMENTS_AND_STRINGS, ({ length }) => ' '.repeat(length))
  const open: Branch[][] = []
  const dropped: Range[] = []
  for (const match of code.matchAll(CONDITIONAL)) {
    const [{ length }, keyword = '', condition = ''] = match
    const [start, directiveEnd] = [match.index, match.index + length]
    dropped.push([start, directiveEnd])
    if (keyword === 'if') open.push([])
    const branches = open.at(-1) ?? []
    const last = branches.at(-1)
    if (last) last.end = start
    if (keyword === 'endif')
      leftOut(open.pop() ?? [], code, open.length).forEach((range) => dropped.push(range))
    else branches.push({ start: directiveEnd, end: code.length, isNeverTaken: NEVER.test(condition) })
  }
  return blanked(text, dropped)
}

function leftOut(branches: Branch[], code: string, depth: number): Range[] {
  const live = branches.filter(({ isNeverTaken }) => !isNeverTaken)
  const areWhole =
    live.length < 2 ||
    depth > MAX_DEPTH_READ ||
    live.every(({ start, end }) => isWhole(code.slice(start, end)))
  const kept = new Set(areWhole ? live : live.slice(0, 1))
  return branches.filter((branch) => !kept.has(branch)).map(({ start, end }) => [start, end])
}

function isWhole(branch: string): boolean {
  const code = branch.replace(OTHER_DIRECTIVES, '').trim()
  const count = (marks: RegExp): number => code.match(marks)?.length ?? 0
  return (
    count(/[({]/g) === count(/[)}]/g) &&
    (code === '' || (/[;}]$/.test(code) && !/^([{=;]|else\b)/.test(code)))
  )
}

function blanked(text: string, ranges: Range[]): string {
  let result = ''
  let done = 0
  for (const [start, end] of ranges.sort((a, b) => a[0] - b[0])) {
    if (end <= done) continue
    result += text.slice(done, start) + text.slice(Math.max(done, start), end).replace(/[^\n]+/g, '')
    done = end
  }
  return result + text.slice(done)
}
