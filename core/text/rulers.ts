import { sumBy } from '../model/collections.ts'
import { ROLES, type Role } from '../model/files.ts'
import { formatPercent, listOf, plural } from '../model/format.ts'
import type { Grade } from '../rulers/grade.ts'
import { RULERS } from '../rulers/index.ts'
import { RULER_IDS, type RulerId } from '../select/settings.ts'

export const ROLE_NAMES: Record<Role, string> = {
  product: 'product code',
  test: 'tests',
  tooling: 'tooling',
  example: 'examples',
  migration: 'migrations',
}

/** A ruler that is missing from the grades cannot read the scan. */
export const describeOtherGrades = (shown: RulerId, grades: Partial<Record<RulerId, Grade | null>>): string =>
  RULER_IDS.filter((id) => id !== shown)
    .map((id) => {
      const [grade, { name }] = [grades[id], RULERS[id]]
      if (grade === undefined) return `Rescan to gain ${name}.`
      return grade ? `By ${name}, the grade is ${grade.letter}.` : `By ${name}, there is no grade.`
    })
    .join(' ')

export function describeRoles(lines: Record<Role, number>): string {
  const all = sumBy(ROLES, (role) => lines[role])
  const shareOf = (role: Role): string =>
    lines[role] < all / 100 ? 'under 1%' : formatPercent(lines[role] / all)
  const shares = ROLES.filter((role) => lines[role] > 0).map((role) => `${shareOf(role)} ${ROLE_NAMES[role]}`)
  return shares.length === 0
    ? 'There are no lines.'
    : `The ${plural(all, 'line')} divide into ${listOf(shares)}.`
}
