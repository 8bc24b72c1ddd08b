/** Checks our figures against those of SlopCodeBench's scorer and of ESLint. Exits 1 on a miss, 2 if it cannot run. */
import { messageOf } from '../core/model/errors.ts'
import { formatSection, passes } from './conformance/agreement.ts'
import { checkEslint } from './conformance/eslint.ts'
import { AGENT, checkPython, HUMAN } from './conformance/python.ts'
import { CLONE_NAMES } from './find-clone.ts'

const USAGE = `Usage: npm run conformance -- CLONES REFERENCE

  CLONES     a folder of clones, bare or not, each named ${CLONE_NAMES}
  REFERENCE  the folder of reference CSV files`

async function run([clones, reference, ...extra]: string[]): Promise<number> {
  if (!clones || !reference || extra.length > 0) throw new Error('Two folders are needed.')
  const folders = { clones, reference }
  const sections = [
    await checkPython(folders, HUMAN),
    await checkPython(folders, AGENT),
    await checkEslint(folders),
  ]
  for (const section of sections) console.log(formatSection(section))
  const failed = sections.filter((section) => !passes(section)).map(({ title }) => title)
  console.log(
    failed.length === 0 ? 'All targets are met.' : `Missed or not fully checked: ${failed.join('; ')}.`,
  )
  return failed.length === 0 ? 0 : 1
}

try {
  process.exitCode = await run(process.argv.slice(2))
} catch (error) {
  console.error(`${messageOf(error)}\n\n${USAGE}`)
  process.exitCode = 2
}
