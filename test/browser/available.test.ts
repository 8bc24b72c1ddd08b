import { expect, test } from 'vitest'
import { browserPath } from '../support/chromium.ts'

const MISSING =
  'NO CHROMIUM OR CHROME WAS FOUND, SO THE BROWSER TESTS DID NOT RUN. Install one, or set CHROME_PATH.'

test('there is a browser to test the pages in', ({ skip }) => {
  if (!browserPath)
    process.stderr.write(`\n${'!'.repeat(MISSING.length)}\n${MISSING}\n${'!'.repeat(MISSING.length)}\n\n`)
  skip(!browserPath && !process.env.CI, MISSING)
  expect(browserPath, MISSING).toBeDefined()
})
