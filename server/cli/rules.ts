import { AppError } from '../../core/model/errors.ts'
import { ruleSets, type RuleSet } from '../app/rules.ts'
import { toCsv } from '../formats/csv.ts'
import { tabulate } from '../formats/list.ts'
import { toTable } from '../formats/terminal.ts'
import { emit } from './console.ts'
import { settingsOf, type OutputFlags, type SharedFlags } from './options.ts'

export type RulesFlags = SharedFlags & OutputFlags<'table' | 'csv' | 'json'>

type ListedRule = RuleSet['rules'][number] & { language: string }

export function rules(id: string | undefined, flags: RulesFlags): void {
  const { languages: chosen } = settingsOf(flags)
  const wantedId = id
    ?.trim()
    .toLowerCase()
    .replace(/[\s_]+/g, '-')
  const listed = ruleSets().flatMap((set) => {
    const ids = set.languages
      .map((language) => language.id)
      .filter((language) => chosen.length === 0 || chosen.includes(language))
    const wanted = set.rules.filter((rule) => ids.length > 0 && (id === undefined || rule.id === wantedId))
    return wanted.map((rule) => ({ language: ids.join(' '), ...rule }))
  })
  if (listed.length === 0)
    throw new AppError('not-found', `There is no rule named "${id}".`, {
      hint: 'Run `slopeline rules` to list them.',
    })
  emit(
    id !== undefined && flags.format === 'table' ? listed.map(explain).join('\n') : format(listed, flags),
    flags.output,
  )
}

function format(listed: ListedRule[], { format: kind, bom = false }: RulesFlags): string {
  if (kind === 'json')
    return `${JSON.stringify({ rules: listed.map(({ id, ...rest }) => ({ rule: id, ...rest })) }, null, 2)}\n`
  const list = tabulate(listed, [
    ['rule', 'text', ({ id }) => id],
    ['language', 'text', ({ language }) => language],
    ['theme', 'text', ({ theme }) => theme, 'minor'],
    ['advice', 'flag', ({ advice }) => advice],
    ['why', 'text', ({ why }) => why],
    ['better', 'text', ({ better }) => better, 'minor'],
    ['rulers', 'text', ({ rulers }) => rulers.join(' ')],
  ])
  return kind === 'csv'
    ? toCsv(list, bom)
    : `${toTable(list)}\nFor examples and the better form, run: slopeline rules RULE\n`
}

function explain({ id, language, advice, why, better, flags, allows, spares }: ListedRule): string {
  const examples = (codes: string[]): string => codes.map((code) => code.replace(/^/gm, '    ')).join('\n\n')
  const spared =
    spares.length === 0 ? '' : `\nCounted by the paper’s ruler, with no advice:\n${examples(spares)}\n`
  const heading = `${id} (${language}; ${advice ? 'advice' : 'counted only'})`
  return `${heading}\n\n${why}\nBetter: ${better}\n\nFlags:\n${examples(flags)}\n\nAllows:\n${examples(allows)}\n${spared}`
}
