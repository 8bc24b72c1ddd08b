import type { CopyPrints } from '../../facts/measure/copy-prints.ts'
import { compareText } from '../../model/collections.ts'
import type { Copy, ScoredFile } from '../../model/files.ts'
import type { Both, Side } from './align.ts'
import { lengthOf, Outline, type Range } from './outline.ts'
import { Seeds } from './seeds.ts'

export interface Piece extends Range {
  owner: IndexedFile
}

/** A match between a piece of a file, which is its second side, and an earlier piece. */
export interface Link {
  owners: Both<IndexedFile>
  ranges: Both<Range>
  /** Its equal lines, by `packPairs`. */
  pairs: number[]
  /** The copies that were found by way of this link, so that they go when it does. */
  copies: { side: Side; copy: Copy }[]
}

export interface End extends Piece {
  link: Link
  side: Side
}

export const SIDES: Side[] = [0, 1]

// Spreading the range would be several times slower, and this runs for every link of every group.
export function endOf(link: Link, side: Side): End {
  const { from, to } = link.ranges[side]
  return { from, to, owner: link.owners[side], link, side }
}

export const compareFiles = ({ file: a }: IndexedFile, { file: b }: IndexedFile): number =>
  a === b ? 0 : compareText(a.path, b.path) || compareText(a.blob, b.blob)

export const byLength = (a: Link, b: Link): number => lengthOf(b.ranges[1]) - lengthOf(a.ranges[1])

export const byPlace = (a: Link, b: Link): number =>
  compareFiles(a.owners[1], b.owners[1]) || a.ranges[1].from - b.ranges[1].from

/** A file in the index of copies. Its prints are read only if a change comes near it. */
export class IndexedFile {
  /** Those with an end in it. */
  readonly links = new Set<Link>()
  /** For each line, what took it last. */
  readonly claimants: object[] = []
  private readOutline: Outline | undefined
  private readSeeds: Seeds | undefined
  private endsByLine: End[][] | undefined

  constructor(
    readonly file: ScoredFile,
    private readonly printsOf: (file: ScoredFile) => CopyPrints,
  ) {}

  get outline(): Outline {
    return (this.readOutline ??= new Outline(this.printsOf(this.file)))
  }

  get seeds(): Seeds {
    return (this.readSeeds ??= new Seeds(this.outline))
  }

  /** The links whose second side is in it. */
  ownLinks(): Link[] {
    return [...this.links].filter(({ owners }) => owners[1] === this)
  }

  attach(link: Link): void {
    this.links.add(link)
    this.endsByLine = undefined
  }

  detach(link: Link): void {
    this.links.delete(link)
    this.endsByLine = undefined
  }

  /** Those of the longest links first. Neighbouring lines with the same ends share one list. */
  endsAt(line: number): End[] {
    this.endsByLine ??= this.sortEnds()
    return this.endsByLine[line] ?? []
  }

  private sortEnds(): End[][] {
    const ends = [...this.links]
      .sort((a, b) => byLength(a, b) || byPlace(a, b))
      .flatMap((link) => SIDES.filter((side) => link.owners[side] === this).map((side) => endOf(link, side)))
    const bounds = new Set(ends.flatMap(({ from, to }) => [from, to]))
    const byLine: End[][] = []
    for (let line = 0; line < this.outline.length; line++)
      byLine.push(bounds.has(line) ? [] : (byLine.at(-1) ?? []))
    for (const end of ends)
      for (let line = end.from; line < end.to; line++)
        if (byLine[line] !== byLine[line - 1]) byLine[line]?.push(end)
    return byLine
  }
}
