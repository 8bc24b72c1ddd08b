import { candidatesIn, type Candidate } from '../../core/analysis/priorities/candidates.ts'
import { codeOf, stepsFor } from '../../core/analysis/priorities/priority.ts'
import { DETECTORS, type AlertKind } from '../../core/detectors/index.ts'
import { directiveOn, likelyName } from '../../core/detectors/silences.ts'
import { dialectOf } from '../../core/facts/languages/index.ts'
import type { FunctionMeasure } from '../../core/facts/measure/functions.ts'
import { AppError } from '../../core/model/errors.ts'
import type { ScoredFile } from '../../core/model/files.ts'
import { firstFew, plural } from '../../core/model/format.ts'
import { holdsSpan, lineCountOf, overlaps, type Span } from '../../core/model/span.ts'
import { review, reviewOfEveryRole } from '../../core/rulers/review.ts'
import { showPriority } from '../../core/text/priorities.ts'
import { seriesOf, type Frame, type Series } from '../../core/track/series.ts'
import { ruleSets } from '../app/rules.ts'
import { withWorkTree, type MeasuredTree } from '../app/work-tree.ts'
import { adviceItem, briefly, type Item } from '../formats/check/items.ts'
import { placeAt } from './place.ts'

interface Question {
  path: string
  name?: string | undefined
  line?: number | undefined
  rule?: string | undefined
}

const WHOLE_FILE = { startLine: 1, endLine: Infinity }

export async function explain(dbPath: string, question: Question): Promise<string[]> {
  const { root, path } = placeAt(question.path)
  if (question.rule) return explainRule(question.rule.trim(), dialectOf(path)?.language.id)
  return withWorkTree(dbPath, root, (tree) => {
    const role = tree.contents.files.find((file) => file.path === path)?.role
    const series = seriesOf([tree.contents], {
      ...tree,
      ruler: role === 'product' ? review : reviewOfEveryRole,
    })
    const frame = series.frames[0] as Frame
    const file = frame.files.find((one) => one.path === path)
    if (!file) throw notScored(path, tree)
    const chosen = chosenIn(series.factsOf(file).functions, question)
    const items = itemsIn(series, file, chosen ?? WHOLE_FILE, tree)
    const subject = chosen
      ? `${chosen.name}: ${figuresOf(chosen)}`
      : `${path}: ${plural(file.counts.lines, 'line')}.`
    return items.length > 0 ? [subject, ...briefly(items)] : [subject, 'Nothing in it needs to change.']
  })
}

const figuresOf = (one: FunctionMeasure): string =>
  `CC ${one.cc} and cognitive complexity ${one.cognitive}, in ${plural(lineCountOf(one), 'line')}.`

function chosenIn(functions: FunctionMeasure[], { path, name, line }: Question): FunctionMeasure | undefined {
  if (!name)
    return functions.findLast(
      (one) => !one.isTopLevel && line !== undefined && holdsSpan(one, { startLine: line, endLine: line }),
    )
  const named = functions.find((one) => one.name === name || one.name.endsWith(`.${name}`))
  if (named) return named
  throw new AppError('not-found', `${path} has no function named ${name}.`, {
    hint: `It has ${
      firstFew(
        functions.map((one) => one.name),
        12,
      ) || 'none'
    }.`,
  })
}

function itemsIn(series: Series, file: ScoredFile, span: Span, tree: MeasuredTree): Item[] {
  const frame = series.frames[0] as Frame
  const { path } = file
  const { hits, directives } = series.factsOf(file)
  const problems = candidatesIn(series, frame, tree.thresholds.complexity).flatMap((candidate): Item[] => {
    const location = candidate.places.find((place) => place.path === path && overlaps(place, span))
    if (!location) return []
    const places: Candidate['places'] = [location, ...candidate.places.filter((place) => place !== location)]
    const steps = stepsFor({ places }, codeOf(frame, tree))
    const unranked = { rank: 0, churn: null, editsTogether: 0, related: [], cause: null }
    const { title, why, nextStep } = showPriority({ ...candidate, places, ...steps, ...unranked })
    return [
      {
        location,
        title: candidate.kind === 'function' ? `${title} is tangled` : title,
        sentences: [why, nextStep],
      },
    ]
  })
  const advice = hits
    .filter(
      (hit) =>
        overlaps(hit, span) && !directiveOn(directives, hit.rule, hit) && !tree.silencer(hit.rule, path),
    )
    .map((hit) => adviceItem({ ...hit, path, language: file.language }))
  return [...problems, ...advice]
}

function notScored(path: string, { contents }: MeasuredTree): AppError {
  const reason = contents.skipped.find((file) => file.path === path)?.reason
  return new AppError(
    'not-found',
    `${path || 'The root'} is not a scored source file${reason ? ` (${reason})` : ''}.`,
    {
      hint: 'Give one source file as `path`, or a `rule`. For a folder, call `priorities`.',
    },
  )
}

function explainRule(id: string, language: string | undefined): string[] {
  const silence = `Where it is meant, say why in a comment above the code: slopeline-ignore ${id}: reason`
  if (Object.hasOwn(DETECTORS, id)) return [`${id}: ${DETECTORS[id as AlertKind].about}`, silence]
  const sets = ruleSets().filter(({ rules }) => rules.some((rule) => rule.id === id))
  const set = sets.find(({ languages }) => languages.some((one) => one.id === language)) ?? sets[0]
  const rule = set?.rules.find((one) => one.id === id)
  if (rule)
    return [
      `${id}: ${rule.why}`,
      `Better: ${rule.better}`,
      'It flags:',
      ...rule.flags.slice(0, 1),
      'It allows:',
      ...rule.allows.slice(0, 1),
      silence,
    ]
  const likely = likelyName(id)
  throw new AppError('not-found', `There is no rule or kind of trigger named ${id}.`, {
    hint: likely ? `Did you mean ${likely}?` : 'Give a name as `check` prints it.',
  })
}
