/** A rescan takes what it can from the scan before, and must come out as a first scan does. */
import { expect, test } from 'vitest'
import { clonedFunctions, functionWithCc, plainLines } from '../../support/code.ts'
import { longFunction } from '../../support/copies.ts'
import { createRepo } from '../../support/repo.ts'
import { newDb, scanJson } from '../../support/slopeline.ts'

const MARKED = { subject: 'Change\n\nCo-Authored-By: Claude <noreply@anthropic.com>' }
const shared = longFunction('shared', 'step', 10)

const LATER_CHANGES = {
  'an edit that ends a copy': { 'src/b.js': 'export const b = 1\n' },
  'a move': { 'src/b.js': null, 'lib/b.js': shared },
  'other roles': { 'slopeline.json': '{ "roles": { "tooling": ["src/b.js"] } }', 'app.py': plainLines(9) },
  'other excludes': { 'slopeline.json': '{ "exclude": ["app.py"] }', 'src/c.js': shared },
}

test.each(Object.entries(LATER_CHANGES))('after %s', async (_, change) => {
  const [db, repo] = [newDb(), createRepo()]
  repo.commit({ 'src/a.js': shared, 'app.py': functionWithCc('route', 4) })
  repo.commit({ 'src/b.js': shared }, MARKED)
  repo.commit({ 'README.md': 'Hello' })
  repo.commit({ 'app.py': functionWithCc('route', 14) + clonedFunctions(3) }, MARKED)
  await scanJson([repo.path], { db })
  repo.commit(change)
  for (const flags of [
    ['--ruler', 'paper'],
    ['--ruler', 'review', '--folder', 'src'],
  ]) {
    const [again, first] = [
      await scanJson([repo.path, ...flags], { db }),
      await scanJson([repo.path, ...flags]),
    ]
    expect(again).toEqual(first)
  }
})
