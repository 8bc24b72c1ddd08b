import type { StoredFrame } from '../../core/analysis/trajectory/samples.ts'
import type { ScoredFile } from '../../core/model/files.ts'
import type { Counter } from '../../core/rulers/ruler.ts'
import type { SavedCounter } from '../../core/rulers/saved-counter.ts'

/** Takes one counter through a scan's frames, since its work follows what differs from the frame before. */
export class FrameCounter {
  private counter: Counter | undefined

  constructor(private readonly makeCounter: () => Counter) {}

  /** The counter, holding these files. */
  at(files: ScoredFile[]): Counter {
    const counter = this.current()
    counter.count(files)
    return counter
  }

  /** Goes on from where an earlier scan or check left its counter. */
  resume(saved: SavedCounter): void {
    this.counter = this.makeCounter()
    this.counter.restore(saved)
  }

  /** The counted files of each frame. It goes back in time, past the frames that are `known` already. */
  countAll(frames: StoredFrame[], known: (ScoredFile[] | undefined)[]): ScoredFile[][] {
    const newestFirst = [...frames.entries()].sort(([, a], [, b]) => b.committedAtMs - a.committedAtMs)
    const lists: ScoredFile[][] = []
    for (const [position, { files }] of newestFirst)
      lists[position] = known[position] ?? this.current().count(files)
    return lists
  }

  /** A counter is large. The next use makes a new one. */
  forget(): void {
    this.counter = undefined
  }

  private current(): Counter {
    return (this.counter ??= this.makeCounter())
  }
}
