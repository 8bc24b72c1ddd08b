import { expect, test } from 'vitest'
import { CHECK_FORMATS } from '../../server/formats/check/formats.ts'
import { toSummary } from '../../server/formats/summary.ts'
import { check } from '../support/check.ts'
import { functionWithCc } from '../support/code.ts'
import { createRepo } from '../support/repo.ts'
import { scan } from '../support/scan.ts'

const HIDDEN = '\u202e\u2067\u200f\u009b'

test('what is written for people spells out the hidden characters of a name, a branch and a path', async () => {
  const repo = createRepo({ name: `shop${HIDDEN}` })
  repo.commit({ [`a${HIDDEN}.py`]: functionWithCc('route', 4) })
  repo.git('switch', '--quiet', '--create', `feature${HIDDEN}`)
  repo.commit({ [`a${HIDDEN}.py`]: functionWithCc('route', 16) })
  const checked = await check(repo, { exclude: [`tets${HIDDEN}`] })

  const texts = ['table', 'markdown', 'sarif'].map((format) => CHECK_FORMATS[format](checked))
  for (const text of [...texts, toSummary(await scan(repo))]) {
    expect(text).not.toMatch(new RegExp(`[${HIDDEN}]`))
    expect(text).toMatch(/feature\\+u202e/)
  }
})
