/** Stored measures are looked up by engine number, so a measure must never change under the same one. */
import { createHash } from 'node:crypto'
import { expect, test } from 'vitest'
import { LANGUAGES } from '../../../core/facts/languages/index.ts'
import { LADDERS } from '../../support/ladders.ts'
import { measure } from '../../support/measure.ts'

/** One digest for each engine number, from 1 up. Add to a list; never edit an entry. */
const DIGESTS = {
  python: ['46bec56a7d683838'],
  javascript: ['18b922a26a5b9b8f'],
  typescript: ['245bdfd51fb8d6de'],
  svelte: ['654f24a9ed107a18'],
  vue: ['654f24a9ed107a18'],
  go: ['5640f309ea654764'],
  rust: ['0788b044d7750d65'],
  java: ['3c24e1aecf874d32'],
  csharp: ['844ff09e14250090'],
  c: ['5ef5d5e6b1f8906e'],
  cpp: ['5ef5d5e6b1f8906e'],
  ruby: ['5580858e05a16183'],
  php: ['52b8ecf1b4b91e58'],
}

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
const SAMPLES = {
  python: PYTHON,
  javascript: SCRIPT,
  typescript: TYPED,
  svelte: COMPONENT,
  vue: COMPONENT,
  ...LADDERS,
}

test.each(LANGUAGES)(
  '$name measures its sample as its engine number always has',
  async ({ id, engine, grammars }) => {
    const measured = await measure(`sample${Object.keys(grammars)[0]}`, SAMPLES[id])
    expect(Object.keys(measured.facts).filter((part) => measured.facts[part].length === 0)).toEqual([])
    const digest = createHash('sha256')
      .update(JSON.stringify(measured).replace('"facts"', '"detail"').replace('"hits"', '"findings"'))
      .digest('hex')
      .slice(0, 16)
    expect(digest, `The measures changed. Raise the engine of ${id}, and add the new digest`).toBe(
      DIGESTS[id][engine - 1],
    )
  },
)
