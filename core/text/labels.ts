import { groupBy, unique } from '../model/collections.ts'
import { describeSettings, type Settings } from '../select/settings.ts'

interface Labelled {
  repo: { name: string; source: string }
  refName: string
  settings: Settings
}

/** A name for each scan that is as short as it can be and still tells it from the others. */
export function labelsOf(scans: Labelled[]): string[] {
  const byName = groupBy(scans, ({ repo }) => repo.name)
  return scans.map((scan) => {
    const namesakes = byName.get(scan.repo.name) ?? [scan]
    const siblings = namesakes.filter(({ repo }) => repo.source === scan.repo.source)
    const name =
      siblings.length === namesakes.length
        ? scan.repo.name
        : distinctEnd(
            scan.repo.source,
            namesakes.map(({ repo }) => repo.source),
          )
    const apart = wordsOf(scan).filter(
      (word) => !siblings.every((sibling) => wordsOf(sibling).includes(word)),
    )
    return apart.length === 0 ? name : `${name} (${apart.join(', ')})`
  })
}

const wordsOf = ({ refName, settings }: Labelled): string[] => [refName, ...describeSettings(settings)]

/** The fewest last parts of a path or URL that no other has. */
function distinctEnd(source: string, all: string[]): string {
  const endOf = (text: string, parts: number): string => text.split(/[/\\]/).slice(-parts).join('/')
  const rivals = unique(all).filter((other) => other !== source)
  const lengths = source.split(/[/\\]/).map((_, position) => position + 1)
  const parts = lengths.find((count) => rivals.every((rival) => endOf(rival, count) !== endOf(source, count)))
  return parts ? endOf(source, parts) : source
}
