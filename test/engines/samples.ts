/** For each language, a file that yields every kind of fact. */
import { LADDERS } from '../support/ladders.ts'

const thrice = (write) => ['add', 'drop', 'list'].map(write).join('')

const PYTHON = `import os

class Store:
    """Holds rows."""
    limit = Field(10)

    def run(self, command, rows):
${thrice(
  (name) => `        if command == "${name}" and len(rows) > 0:
            found = [row for row in rows if row.${name} == True]  # Keep
            print(f"{found}", os.sep)
`,
)}        try:
            return sorted(rows, key=lambda row: row.size + 1) if rows else None
        except Exception:
            pass
`

const SCRIPT = `import { log } from './log.js'

export class Store {
  limit = field(10)

  run(command, rows = []) {
${thrice(
  (name) => `    if (command === '${name}' && rows?.length > 0) {
      const found = rows.filter((row) => row.${name} === true) // Keep
      log(\`\${found}\`, this.limit ?? 0)
    }
`,
)}    try {
      return rows.length > 1 ? true : false
    } catch (error) {
      throw error
    }
  }
}
`
const TYPED = `${SCRIPT}interface Row {\n  size?: number\n}\nconst sizeOf = (row: Row): number => row.size as number\n`
const COMPONENT = `<script lang="ts">\n${TYPED}</script>\n\n<template><p>Rows</p></template>\n`
export const SAMPLES = {
  python: PYTHON,
  javascript: SCRIPT,
  typescript: TYPED,
  svelte: COMPONENT,
  vue: COMPONENT,
  ...LADDERS,
}
