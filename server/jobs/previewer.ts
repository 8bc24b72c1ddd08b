import {
  figuresOf,
  previewRounds,
  type Preview,
  type PreviewSample,
} from '../../core/analysis/trajectory/preview.ts'
import type { Contents } from '../../core/model/files.ts'
import { RULERS, pickRuler, suitedRuler } from '../../core/rulers/index.ts'
import type { Counter, Ruler } from '../../core/rulers/ruler.ts'
import { progressAt } from '../../core/select/sampling.ts'
import type { RulerId } from '../../core/select/settings.ts'
import type { Db } from '../../db/database.ts'
import { factsReader } from '../../db/measures.ts'
import type { GitRevision } from '../sources/git/history.ts'
import type { Revision } from '../sources/history.ts'
import type { Measurer } from './measurer.ts'

/** Scores some revisions ahead of the rest, by the ruler that the page will open on, and shows them as they come. */
export class Previewer {
  private reading: { ruler: Ruler; counter: Counter | undefined } | undefined

  constructor(
    private readonly db: Db,
    private readonly measurer: Measurer,
    private readonly configured: RulerId | undefined,
    private readonly show: (preview: Preview) => void,
  ) {}

  async showHead(commit: string, head: Revision): Promise<void> {
    const [contents] = (await this.measurer.measureRevisions([head])) as [Contents]
    const { ruler, counter } = this.readingFor(contents)
    if (contents.files.length > 0)
      this.show({
        ruler: ruler.id,
        samples: [{ index: null, progress: 1, commit, ...figuresOf(contents, ruler, counter) }],
      })
  }

  async showCoarseToFine(picked: GitRevision[]): Promise<void> {
    const samples: PreviewSample[] = []
    for (const positions of previewRounds(picked.length)) {
      const revisions = positions.map((position) => picked[position] as GitRevision)
      const measured = await this.measurer.measureRevisions(revisions)
      const { ruler, counter } = this.readingFor(measured[0] as Contents)
      samples.push(
        ...positions.map((position, at) => ({
          index: position + 1,
          progress: progressAt(position, picked.length),
          commit: revisions[at]?.id ?? '',
          ...figuresOf(measured[at] as Contents, ruler, counter),
        })),
      )
      this.show({ ruler: ruler.id, samples: samples.sort((a, b) => a.progress - b.progress) })
    }
  }

  private readingFor(latest: Contents): NonNullable<Previewer['reading']> {
    if (this.reading) return this.reading
    const ruler = RULERS[pickRuler('auto', this.configured, () => suitedRuler(latest))]
    this.reading = { ruler, counter: ruler.counter?.(factsReader(this.db)) }
    return this.reading
  }
}
