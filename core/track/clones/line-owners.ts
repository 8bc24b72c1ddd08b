import { remembered } from '../../model/collections.ts'
import type { ScoredFile } from '../../model/files.ts'
import type { FileSpan } from './across-files.ts'

/** Remembers what has laid claim to each line. The first claim holds. */
export class LineOwners<Owner> {
  private readonly files = new Map<ScoredFile, (Owner | undefined)[]>()

  claim({ file, startLine, endLine }: FileSpan, owner: Owner): void {
    const lines = remembered(this.files, file, () => new Array<Owner | undefined>(file.counts.lines + 1))
    for (let line = startLine; line <= endLine; line++) lines[line] ??= owner
  }

  firstIn({ file, startLine, endLine }: FileSpan): Owner | undefined {
    const lines = this.files.get(file)
    for (let line = startLine; lines && line <= endLine; line++) if (lines[line]) return lines[line]
    return undefined
  }

  /** One entry for each line of the span. */
  of({ file, startLine, endLine }: FileSpan): (Owner | undefined)[] {
    const lines = this.files.get(file) ?? []
    const owners: (Owner | undefined)[] = []
    for (let line = startLine; line <= endLine; line++) owners.push(lines[line])
    return owners
  }
}
