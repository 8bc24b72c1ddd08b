/** Three repositories to rank. The numbers in a function tell a test whose it is, and nothing else does. */
import { clonedFunctions, plainLines } from './code.ts'
import { createRepo } from './repo.ts'

export const RIVALS = ['alder', 'birch', 'cedar']

const branching = (name, cc, number) =>
  `def ${name}(item):\n    """See ${RIVALS[number]}/core.py."""\n${Array.from({ length: cc - 1 }, (_, step) => `    if item.part_${step}(${number}00): item.step_${step}()\n`).join('')}`

/**
 * Each has one function of 11 or 13 lines, and 40 lines in all. Only cedar's is complex, and only birch has
 * clones: 15 lines in lib/, of which 10 repeat both within a file and across files. Erosion and clones
 * score 100 and 100 for alder, 100 and 0 for birch, and 0 and 100 for cedar.
 */
export function rivalRepos() {
  const extras = [
    { 'data.py': plainLines(29) },
    { 'data.py': plainLines(14), 'lib/a.py': clonedFunctions(2), 'lib/b.py': clonedFunctions(1) },
    { 'data.py': plainLines(27) },
  ]
  return RIVALS.map((name, number) => {
    const repo = createRepo({ name })
    const core = branching(`${name}_check`, name === 'cedar' ? 12 : 10, number)
    return { ...repo, head: repo.commit({ 'core.py': core, ...extras[number] }) }
  })
}

export const authorOf = (code) => RIVALS[/\((\d)00\)/.exec(code)[1]]

/** A reviewer who likes cedar best and alder least, whatever the metrics say. */
export const sloppierOf = ({ left, right }) => (authorOf(left) < authorOf(right) ? 'left' : 'right')
