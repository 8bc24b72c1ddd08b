import { createHash } from 'node:crypto'

export const digestOf = (value) =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 8)
