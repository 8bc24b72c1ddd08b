/** Small histories whose figures are known. */
import { clonedFunctions, functionWithCc, plainLines } from './code.ts'
import { createRepo } from './repo.ts'

export const HOSTILE_SUBJECT = '<img src=x onerror="document.title=1"></script> | =1+1'

/**
 * Four commits, the first two years before the rest. `route` has CC 4, 9, 16 and 16, beside a `helper` of CC 4,
 * so its mass is 8, 27, 64 and 64, the helper's is 8, and erosion is 0, 0, 8/9 and 8/9. Lines are 28, 33, 50 and 45.
 */
export function decayingRepo(options = {}) {
  const repo = createRepo({ name: 'shop', ...options })
  const first = {
    'src/app.py': functionWithCc('route', 4),
    'src/util.py': functionWithCc('helper', 4),
    'tests/test_app.py': plainLines(20),
  }
  repo.commit(first, { subject: 'Start', date: '2022-01-01T12:00:00Z' })
  repo.commit({ 'src/app.py': functionWithCc('route', 9) }, { subject: 'Grow' })
  repo.commit(
    { 'src/app.py': functionWithCc('route', 16), 'web/main.ts': 'export const one = 1\n'.repeat(10) },
    { subject: HOSTILE_SUBJECT },
  )
  repo.commit({ 'tests/test_app.py': plainLines(15) }, { subject: 'Trim the café' })
  return repo
}

/** Three commits of 20 lines, of which 10, 0 and 0 are clones. */
export function improvingRepo(options = {}) {
  const repo = createRepo({ name: 'tidy', ...options })
  repo.commit({ 'app.py': clonedFunctions(2) + plainLines(10) })
  repo.commit({ 'app.py': clonedFunctions(1) + plainLines(15) })
  repo.commit({ 'app.py': clonedFunctions(1, 'load') + plainLines(15) })
  return repo
}

/** Seven commits, the later five agent-marked. Each adds three like branches to `main`, and a copy of a function. */
export function eventfulRepo(options = {}) {
  const repo = createRepo({ name: 'eventful', ...options })
  const branch = (_, index) =>
    `    if command == "c${index}":\n        rows = load(command, ${index})\n        show(rows)\n`
  for (let step = 0; step < 7; step++) {
    const files = {
      'main.py': `def main(command):\n${Array.from({ length: 1 + 3 * step }, branch).join('')}`,
      [`lib/part_${step}.py`]: `${clonedFunctions(1, `read${step}`)}ready = flag == True\n`,
      'vendor/other.py': plainLines(3),
    }
    repo.commit(files, { subject: `Step ${step}${step < 2 ? '' : '\n\nAssisted-by: a model'}` })
  }
  return repo
}
