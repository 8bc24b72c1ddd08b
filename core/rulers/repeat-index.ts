import type { Repeatable } from '../facts/measure/hits.ts'
import { byPath, groupBy, remembered, unique } from '../model/collections.ts'
import type { Repeat, ScoredFile } from '../model/files.ts'
import { holdsSpan, overlaps, type Location } from '../model/span.ts'
import { Holders } from './holders.ts'
import type { PackedPairs } from './packed-pairs.ts'

const seedOf = ({ key }: Repeatable): number => key % 2 ** 30

/** Tells which small pieces of a file are written often enough to get advice, as files come and go. */
export class RepeatIndex {
  private holders = new Holders<ScoredFile>(byPath)

  constructor(private readonly piecesOf: (file: ScoredFile) => Repeatable[]) {}

  /** Gives the other files whose repeats may have changed. */
  update(removed: ScoredFile[], added: ScoredFile[]): ScoredFile[] {
    const [gone, came] = [this.seedsOf(removed), this.seedsOf(added)]
    for (const [seed, file] of gone) this.holders.remove(seed, file)
    for (const [seed, file] of came) this.holders.add(seed, file)
    return unique([...gone, ...came].flatMap(([seed, file]) => this.holders.around(seed, file)))
  }

  /** In source order. */
  repeatsIn(file: ScoredFile): Repeat[] {
    const byKey = new Map<ScoredFile, Map<number, Repeatable[]>>()
    const piecesIn = (holder: ScoredFile, key: number): Repeatable[] =>
      remembered(byKey, holder, () => groupBy(this.piecesOf(holder), (piece) => piece.key)).get(key) ?? []
    const repeats = this.piecesOf(file).flatMap((piece) => {
      const { rule, startLine, endLine, key, times } = piece
      const twins: Location[] = []
      for (const holder of [file, ...this.holders.around(seedOf(piece), file)]) {
        for (const other of piecesIn(holder, key).slice(0, times))
          if (other !== piece)
            twins.push({ path: holder.path, startLine: other.startLine, endLine: other.endLine })
        if (twins[0] && twins.length + 1 >= times) return { rule, startLine, endLine, twin: twins[0] }
      }
      return []
    })
    return outermost(repeats)
  }

  /** `files` are all that it holds, in order of path. */
  save(files: ScoredFile[]): PackedPairs {
    const positions = new Map(files.map((file, position) => [file, position]))
    return this.holders.save((file) => positions.get(file) as number)
  }

  /** For an index that holds nothing yet. */
  restore(files: ScoredFile[], saved: PackedPairs): void {
    this.holders = new Holders(byPath, saved, files)
  }

  private seedsOf(files: ScoredFile[]): (readonly [seed: number, file: ScoredFile])[] {
    return files.flatMap((file) =>
      unique(this.piecesOf(file).map(seedOf)).map((seed) => [seed, file] as const),
    )
  }
}

/** The advice on a larger repeat covers what is in it, and those of one rule that overlap are one. */
function outermost(repeats: Repeat[]): Repeat[] {
  const kept: Repeat[] = []
  for (const repeat of repeats) {
    const last = kept.at(-1)
    if (last && holdsSpan(last, repeat)) continue
    if (last?.rule === repeat.rule && overlaps(last, repeat)) last.endLine = repeat.endLine
    else kept.push(repeat)
  }
  return kept
}
