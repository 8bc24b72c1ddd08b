import { randomUUID } from 'node:crypto'

const origin = (repo) => ({
  repo,
  commit: 'c'.repeat(40),
  path: 'src/app.py',
  isTest: false,
  startLine: 3,
  endLine: 9,
})

/** A vote between two repositories that counts, unless the changes say otherwise. */
export const vote = (left, right, choice, changes = {}) => ({
  pair: randomUUID(),
  castAtMs: Date.UTC(2024, 0, 1),
  elapsedMs: 5000,
  choice,
  language: 'python',
  left: origin(left),
  right: origin(right),
  ...changes,
})
