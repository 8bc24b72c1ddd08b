import { compare, tally, type Section } from './agreement.ts'
import { labelOf, measureFiles, readTable, wholeRepository, type Folders } from './snapshots.ts'

const TARGET = 0.99

export async function checkEslint(folders: Folders): Promise<Section> {
  const { snapshots, missing } = await measureFiles(
    folders,
    readTable(folders, 'eslint_complexity.csv'),
    wholeRepository,
  )
  const outcomes = [...snapshots.values()].flat().map(({ row, measure }) => {
    const ours = measure?.facts.functions.map(({ cc }) => cc).sort((a, b) => b - a)
    return compare(labelOf(row), ours?.join(' ') ?? 'not scored', row.complexities ?? '')
  })
  return {
    title: "TypeScript: ESLint's complexity rule",
    agreements: [tally('files whose sorted CCs all match', outcomes, TARGET)],
    missing,
  }
}
