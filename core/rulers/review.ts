/** The ruler for deciding what to do. It counts in product code what a good reviewer would ask to change. */
import { filesWhere, type Place } from '../model/files.ts'
import { METRICS } from './metrics/index.ts'
import { reviewReference } from './panels/panel-reference.ts'
import { ReviewCounter } from './review-counter.ts'
import { readForReview, withTestFlagByRole } from './review-reading.ts'
import type { Ruler } from './ruler.ts'

const reviewOf = (key: string, takes: (place: Place) => boolean): Ruler => ({
  id: 'review',
  key,
  name: 'the review ruler',
  metrics: {
    ...METRICS,
    verbosity: {
      ...METRICS.verbosity,
      denominator: 'codeLines',
      denominatorUnit: 'code lines',
      leastMove: 0.005,
    },
    erosion: {
      ...METRICS.erosion,
      unit: 'tangled mass',
      nextStep: 'Split the heaviest tangled functions first: a few of them hold most of the mass.',
    },
  },
  takes,
  take(contents) {
    const { files, skipped } = filesWhere(contents, takes)
    return { files, skipped: skipped.map(withTestFlagByRole) }
  },
  counter: (factsOf) => new ReviewCounter(factsOf, takes),
  read: readForReview,
  referenceFor: reviewReference,
})

export const review = reviewOf('review', ({ role }) => role === 'product')

/** For alerts and advice in the other roles too. It gives no score. */
export const reviewOfEveryRole = reviewOf('review of every role', () => true)
