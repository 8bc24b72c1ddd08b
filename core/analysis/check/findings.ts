/** The triggers and the advice of a change, with all that is not its own doing taken out. */
import {
  applyRefusals,
  detect,
  findAlerts,
  isShown,
  type Readings,
  type Refusals,
} from '../../detectors/alerts.ts'
import { MAX_EXCERPTS } from '../../detectors/detector.ts'
import type { Thresholds } from '../../detectors/index.ts'
import { directiveOn } from '../../detectors/silences.ts'
import type { BlobFactsOf } from '../../facts/measure/facts.ts'
import { sumBy } from '../../model/collections.ts'
import type { Totals } from '../../model/counts.ts'
import type { Contents, Place, ScoredFile } from '../../model/files.ts'
import type { Location } from '../../model/span.ts'
import { paper } from '../../rulers/paper.ts'
import { ReviewCounter } from '../../rulers/review-counter.ts'
import { review, reviewOfEveryRole } from '../../rulers/review.ts'
import type { SavedCounter } from '../../rulers/saved-counter.ts'
import { passes, raisesAlerts, type Filters } from '../../select/filters.ts'
import type { LinesOf } from '../../track/edits.ts'
import { pairFiles } from '../../track/pair-files.ts'
import { countedSeries, seriesOf, type Series } from '../../track/series.ts'
import { addedCodeOf, type AddedCode } from './added-code.ts'
import { changedDirectives, type JudgedDirective } from './directives.ts'
import { adviceChanges, type AdviceHit } from './new-advice.ts'
import { refactoringsOf, type Refactoring } from './refactorings.ts'
import type { Sides } from './sides.ts'
import { triggersAmong, type Trigger } from './triggers.ts'
import { twinsLeftBehind, type LeftTwins } from './twins.ts'

/** The base of an earlier check, by a ruler's key. Going on from it, only the files that differ need be read. */
export interface LastBase {
  load: (ruler: string) => SavedCounter | undefined
  save?: (ruler: string, counter: SavedCounter) => void
}

export interface Lens extends Refusals {
  lastBase?: LastBase | undefined
  blobFactsOf: BlobFactsOf
  linesOf: LinesOf
  thresholds: Thresholds
  filters: Filters
}

export type NewAdvice = AdviceHit & Pick<Trigger, 'addedLine'>

export interface Findings {
  triggers: Trigger[]
  advice: NewAdvice[]
  resolvedAdvice: number
  /** New advice that `slopeline.json`, or a comment that was there before, keeps quiet. */
  silencedAdvice: (AdviceHit & { reason: string })[]
  refactorings: Refactoring[]
  twins: LeftTwins[]
  directives: JudgedDirective[]
  addedCode: AddedCode
  /** By the review ruler, after the change. */
  repository: Totals
}

/** The two sides of a change as series: by the paper's ruler, and by the one that triggers rest on. */
export function readingsOf(sides: Sides, { blobFactsOf, linesOf, filters, lastBase }: Lens): Readings {
  const [before, after] = [withLaterRoles(sides), sides.after]
  const ruler = filters.testAlerts ? reviewOfEveryRole : review
  const counter = new ReviewCounter(blobFactsOf, ruler.takes)
  const saved = lastBase?.load(ruler.key)
  if (saved) counter.restore(saved)
  const isNewBase = !counter.holds(before)
  const countedBefore = counter.count(before)
  if (isNewBase) lastBase?.save?.(ruler.key, counter.save())
  const options = { blobFactsOf, linesOf, followsChangeOnly: true }
  return {
    code: countedSeries([countedBefore, counter.count(after)].map(frameOf), { ...options, ruler }),
    shown: seriesOf([before, after].map(frameOf), { ...options, ruler: paper }),
  }
}

const frameOf = (files: ScoredFile[]): Contents => ({ files, skipped: [] })

export function findingsOf({ shown, code }: Readings, lens: Lens): Findings {
  const { thresholds, filters } = lens
  const alerts = [
    ...detect('change', code, thresholds).filter((alert) => isShown(alert, filters)),
    ...findAlerts({ shown, code }, thresholds, filters),
  ]
  const [, last] = code.filter(filters).change
  const paths = new Set(last.files.map(({ path }) => path))
  const isKept = ({ path }: Location): boolean => paths.has(path)
  const refactorings = refactoringsOf(code, thresholds.complexity).filter(({ pieces }) => pieces.some(isKept))
  const triggers = triggersAmong(applyRefusals(alerts, lens), last.index, code.edits())
  const edited = code
    .changed(...code.change)
    .flatMap(({ after }) => (after && passes(filters, after) ? after : []))
  return {
    triggers: triggers.filter(
      (trigger) => isOwnDoing(trigger, code) && !isAccountedFor(trigger, refactorings),
    ),
    ...adviceOf(code, lens),
    refactorings,
    twins: twinsLeftBehind(code).filter(({ edited: place }) => isKept(place)),
    directives: changedDirectives(code, thresholds.complexity).filter(isKept),
    addedCode: addedCodeOf(code, edited),
    repository: last.totals,
  }
}

/** A formatter moves figures, and so do comments and tests, with no change in the code. */
function isOwnDoing({ alert, status, addedLine, related }: Trigger, code: Series): boolean {
  const edits = code.edits()
  if (alert.kind === 'clone-jump') return writtenCloneLines(code) >= alert.stake / 4
  if (alert.kind !== 'band-crossing') {
    // Of a long list of branches or copies only the first are kept, and the added one may lie past them.
    const isCut = related.length + 1 >= MAX_EXCERPTS
    return status === 'resolved' || isCut ? !edits.isOnlyLayout : addedLine !== null
  }
  const [before, after] = code.change
  const { numerator } = code.ruler.metrics[alert.metric]
  return status === 'resolved' ? after.totals[numerator] < before.totals[numerator] : !edits.isOnlyLayout
}

const writtenCloneLines = (code: Series): number =>
  sumBy(code.changed(...code.change), ({ after }) =>
    sumBy(
      after?.found?.copies ?? [],
      (copy) => code.edits().writtenIn({ ...copy, path: after?.path ?? '' }).length,
    ),
  )

/** A piece of a tangled function is no new tangle, and one that was only moved about is not resolved. */
function isAccountedFor({ alert: { kind, track }, status }: Trigger, refactorings: Refactoring[]): boolean {
  if (kind === 'band-crossing')
    return status === 'resolved' && refactorings.some(({ outcome }) => outcome !== 'gain')
  const whole = refactorings.find(({ tracks }) => track !== null && tracks.includes(track))
  return (
    kind === 'complexity-crossing' &&
    whole !== undefined &&
    (status !== 'resolved' || whole.outcome !== 'gain')
  )
}

function adviceOf(
  code: Series,
  { filters, linesOf, silencer }: Lens,
): Pick<Findings, 'advice' | 'resolvedAdvice' | 'silencedAdvice'> {
  const changed = code.changed(...code.change)
  const { added, removed } = adviceChanges(changed, code.factsOf, linesOf)
  const isAdvised = (hit: Place): boolean => raisesAlerts(filters, hit)
  // A repeat makes advice of its older twins too, which the change did not write.
  const isOwn = (hit: AdviceHit): boolean => !hit.twin || code.edits().writtenIn(hit).length > 0
  const directivesIn = new Map(
    changed.flatMap(({ after }) => (after ? [[after.path, code.factsOf(after).directives]] : [])),
  )
  const judged = added
    .filter(isAdvised)
    .filter(isOwn)
    .map((hit) => {
      const directive = directiveOn(directivesIn.get(hit.path), hit.rule, hit)
      const isListed =
        directive &&
        code.edits().addedIn({ ...hit, startLine: directive.line, endLine: directive.line }).length > 0
      return { hit, isListed, reason: directive?.reason ?? silencer(hit.rule, hit.path) }
    })
  return {
    advice: judged.flatMap(({ hit, reason }) =>
      reason ? [] : { ...hit, addedLine: code.edits().addedIn(hit)[0] ?? null },
    ),
    silencedAdvice: judged.flatMap(({ hit, reason, isListed }) =>
      reason && !isListed ? { ...hit, reason } : [],
    ),
    resolvedAdvice: removed.filter(isAdvised).length,
  }
}

/** A file that moves into or out of product code is the same code, so both sides take it for what it became. */
function withLaterRoles({ before, removed, added }: Sides): ScoredFile[] {
  const successors = new Map(pairFiles(removed, added).map((pair) => [pair.before, pair.after]))
  return before.map((file) => {
    const { isTest, role } = successors.get(file) ?? file
    return isTest === file.isTest && role === file.role ? file : { ...file, isTest, role }
  })
}
