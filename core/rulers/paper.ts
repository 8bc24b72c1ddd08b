/** The ruler of SlopCodeBench v1 (arXiv 2603.24755). It changes only to agree better with that paper's scorer. */
import { sumBy } from '../model/collections.ts'
import type { LanguageLines } from '../model/files.ts'
import { METRICS } from './metrics/index.ts'
import { takenByPaper } from './paper-files.ts'
import type { Reference } from './reference.ts'
import type { Ruler } from './ruler.ts'

const NAMES = { human: 'Human', agent: 'Agent' }

export const PUBLISHED: Reference = {
  names: NAMES,
  shortNames: NAMES,
  // The paper's, from 48 human Python repositories and 990 agent checkpoints.
  bands: {
    verbosity: {
      human: { low: 0.09, mean: 0.15, high: 0.21 },
      agent: { low: 0.23, mean: 0.33, high: 0.43 },
    },
    erosion: { human: { low: 0.14, mean: 0.31, high: 0.48 }, agent: { low: 0.48, mean: 0.68, high: 0.88 } },
  },
  roseIn: { erosion: { human: 0.55, agent: 0.79 } },
  // Medians. The growth of verbosity is the paper's; the rest was measured once, as docs/method.md describes.
  growth: { verbosity: { human: 0.25, agent: 0.43 }, loc: { human: 39.68, agent: 3.0 } },
  slopes: {
    verbosity: { human: -0.003, agent: 0.076 },
    erosion: { human: 0.022, agent: 0.137 },
    loc: { human: 1.771, agent: 1.35 },
  },
  caveat:
    'The reference slopes and size growth are rough Python medians: 15 human histories, each years long, and benchmark agent runs, each a few checkpoints from an empty folder.',
}

const MOSTLY_PYTHON = 0.9

/** They were measured on Python alone. */
export function havePublishedMeans(languages: LanguageLines[]): boolean {
  const pythonLines = languages.find(({ id }) => id === 'python')?.lines ?? 0
  return pythonLines > 0 && pythonLines >= MOSTLY_PYTHON * sumBy(languages, ({ lines }) => lines)
}

export const paper: Ruler = {
  id: 'paper',
  key: 'paper',
  name: 'the paper’s ruler',
  metrics: METRICS,
  takes: () => true,
  take: takenByPaper,
  read: (_, facts) => facts,
  referenceFor: () => PUBLISHED,
}
