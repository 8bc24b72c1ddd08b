import { findAlerts } from '../../core/detectors/alerts.ts'
import { thresholdsFrom } from '../../core/detectors/index.ts'
import { sumCounts } from '../../core/model/counts.ts'
import { paper } from '../../core/rulers/paper.ts'
import { review, reviewOfEveryRole } from '../../core/rulers/review.ts'
import { NO_FILTERS } from '../../core/select/filters.ts'
import { sentencesOf } from '../../core/text/alerts.ts'
import { seriesOf } from '../../core/track/series.ts'

export const fileWith = (path, counts, more = {}) => ({
  path,
  language: 'python',
  isTest: false,
  role: more.isTest ? 'test' : 'product',
  blob: `${path} ${JSON.stringify(counts)}`,
  measureId: 1,
  partlyParsed: false,
  counts: { ...sumCounts([]), maxCc: 0, ...counts },
  ...more,
})

/** A frame for each list of files, a day apart. A file with a reason is a skipped one. */
export const framesOf = (...lists) =>
  lists.map((files, day) => ({
    commit: String(day),
    committedAtMs: Date.UTC(2024, 0, day + 1),
    subject: 'Change',
    commits: day === 0 ? null : 1,
    files: files.filter(({ reason }) => !reason),
    skipped: files.filter(({ reason }) => reason),
  }))

/** The facts of really measured files, by language and blob, as the database would give them. */
export const measuredFacts = new Map()

/** A made-up file has the facts that it carries, or none. */
export const blobFactsOf = ({ facts, language, blob }) =>
  facts ??
  measuredFacts.get(`${language} ${blob}`) ?? {
    functions: [],
    hits: [],
    clones: [],
    blocks: [],
    windows: [],
    codeRuns: [],
    branches: [],
  }

export const seriesFrom = (frames, ruler = paper) => seriesOf(frames, { ruler, blobFactsOf })

/** Files that have only made-up counts are read as those of the first release are, by the paper's ruler alone. */
export function readingsFrom(frames, { testAlerts } = NO_FILTERS) {
  const isMeasured = frames.every(({ files }) => files.every(({ facts }) => facts))
  const reviewing = testAlerts ? reviewOfEveryRole : review
  const code = isMeasured ? reviewing : paper
  return { shown: seriesFrom(frames), code: seriesFrom(frames, code) }
}

/** The alerts that a scan of these frames would show, in words. */
export const alertsIn = (frames, thresholds = {}, filters = NO_FILTERS) =>
  findAlerts(readingsFrom(frames, filters), thresholdsFrom(thresholds), filters)
    .filter(({ isInherited }) => !isInherited)
    .map((alert) => ({ ...alert, ...sentencesOf(alert) }))
