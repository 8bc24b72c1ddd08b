/** How many things of one sort agree with the reference. */
export interface Agreement {
  what: string
  agreeing: number
  total: number
  /** The share that must agree. Without one, the figure only informs. */
  target?: number
  differences: string[]
}

export interface Section {
  title: string
  agreements: Agreement[]
  missing: string[]
}

/** One comparison for each item: nothing when it agrees, otherwise what differs. */
export function tally(what: string, outcomes: (string | undefined)[], target?: number): Agreement {
  const differences = outcomes.filter((outcome) => outcome !== undefined)
  return { what, agreeing: outcomes.length - differences.length, total: outcomes.length, target, differences }
}

export const compare = (label: string, ours: string, theirs: string): string | undefined =>
  ours === theirs ? undefined : `${label}: ours ${ours}, reference ${theirs}`

/** Pairs equal entries off. One that either side has in excess is a difference. */
export function pairOff(label: string, ours: string[], theirs: string[]): (string | undefined)[] {
  const unpaired = [...ours]
  const outcomes = theirs.map((entry) => {
    const index = unpaired.indexOf(entry)
    if (index === -1) return `${label}: only the reference has ${entry}`
    unpaired.splice(index, 1)
    return undefined
  })
  return [...outcomes, ...unpaired.map((entry) => `${label}: only we have ${entry}`)]
}

const meetsTarget = ({ agreeing, total, target }: Agreement): boolean =>
  target === undefined || (total > 0 && agreeing / total >= target)

/** A section with a clone missing has not shown that its targets are met. */
export const passes = ({ agreements, missing }: Section): boolean =>
  missing.length === 0 && agreements.every(meetsTarget)

export const formatSection = ({ title, agreements, missing }: Section): string =>
  [
    title,
    ...missing.map((reason) => `  NOT CHECKED: ${reason}`),
    ...agreements.flatMap(formatAgreement),
    '',
  ].join('\n')

function formatAgreement(agreement: Agreement): string[] {
  const { what, agreeing, total, target, differences } = agreement
  if (total === 0) return []
  const verdict =
    target === undefined ? '' : `, target ${percent(target)}: ${meetsTarget(agreement) ? 'met' : 'MISSED'}`
  return [
    `  ${what}: ${agreeing} of ${total} (${percent(agreeing / total)})${verdict}`,
    ...differences.map((difference) => `    ${difference}`),
  ]
}

/** Rounds down, so that 100% means all. */
const percent = (share: number): string => `${Math.floor(share * 10_000) / 100}%`
