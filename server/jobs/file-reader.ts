import { engineOf } from '../../core/facts/languages/index.ts'
import { decodeSource, splitLines } from '../../core/facts/syntax/text.ts'
import { remembered } from '../../core/model/collections.ts'
import { problemOf } from '../../core/model/errors.ts'
import { isOverLimit, type SkipReason } from '../../core/model/files.ts'
import { languageOfScript } from '../../core/select/other-languages.ts'
import { provenanceByContent } from '../../core/select/provenance.ts'
import type { Placement, Scope } from '../../core/select/scope.ts'
import { saveTraits, useFiles, type CachedFile, type Traits } from '../../db/cache.ts'
import type { FileRef, FileSource } from '../sources/history.ts'
import { limit } from '../system/limits.ts'
import type { JobContext } from './running.ts'

/** One blob at one path. */
export interface FileVersion extends CachedFile {
  placement: Placement
}

export interface Skip {
  reason: SkipReason
  lines: number | null
}

const LFS_POINTER = 'version https://git-lfs.github.com/spec/'
const SCOPE_ENGINE = engineOf([])

/** Tells which files are skipped, and why. A file that is in the cache is not read for that. */
export class FileReader {
  private readonly versions = new Map<string, FileVersion>()
  private readonly unsaved = new Set<FileVersion>()
  private lastRead: { file: FileVersion; text: string } | undefined

  constructor(
    private readonly job: JobContext,
    private readonly source: FileSource,
    private readonly scope: Scope,
  ) {}

  /** Gives the files of each list that hold code, and looks them up in the cache. */
  lookUp(lists: Iterable<FileRef[]>): FileVersion[][] {
    const unseen: FileVersion[] = []
    const listings = Array.from(lists, (files) =>
      files.flatMap(({ path, blob }) => {
        const placement = this.scope.place(path) ?? this.scope.placePossibleScript(path)
        if (!placement) return []
        return remembered(this.versions, `${blob} ${path}`, () => {
          const version = versionOf(placement, blob)
          unseen.push(version)
          return version
        })
      }),
    )
    useFiles(this.job.db, this.job.lease, unseen.filter(hasLines))
    return listings
  }

  /** Undefined for a file that might have been a script, and is not. */
  placementOf(file: FileVersion): Placement | undefined {
    if (file.placement.language !== '') return file.placement
    const language = this.traitsOfSkipped(file)?.scriptLanguage
    return language === undefined ? undefined : this.scope.placeScript(file.path, language)
  }

  skipOf(file: FileVersion): Skip | undefined {
    const { skip } = this.placementOf(file) ?? file.placement
    if (skip) return { reason: skip, lines: this.traitsOfSkipped(file)?.lines ?? null }
    const { bytes, lines, isLfsPointer, provenance } = this.traitsOf(file)
    if (lines === null) return { reason: 'binary', lines }
    if (isLfsPointer) return { reason: 'lfs-pointer', lines: null }
    const reason =
      this.scope.skipByContent(file.path, provenance) ??
      (bytes > limit('fileBytes') ? 'too-large' : undefined)
    return reason && { reason, lines }
  }

  readText(file: FileVersion): string {
    return this.lastRead?.file === file ? this.lastRead.text : (decodeSource(this.source.read(file)) ?? '')
  }

  /** What a file adds to the size of the code. Nothing is parsed. */
  countLines(file: FileVersion): number {
    if (file.placement.skip) return 0
    const skip = this.skipOf(file)
    if (skip) return isOverLimit(skip.reason) ? (skip.lines ?? 0) : 0
    const traits = this.traitsOf(file)
    if (traits.countedLines === undefined) {
      traits.countedLines = file.placement.dialect.language.code(this.readText(file), file.grammar).lines
      this.unsaved.add(file)
    }
    return traits.countedLines
  }

  /** Stores what was learned of these files. */
  save(files: FileVersion[]): void {
    const learned = files.filter((file) => this.unsaved.delete(file))
    if (learned.length > 0) saveTraits(this.job.db, this.job.lease, learned)
  }

  private traitsOf(file: FileVersion): Traits {
    if (file.traits) return file.traits
    const bytes = this.source.read(file)
    const decoded = decodeSource(bytes)
    const text = decoded ?? ''
    this.lastRead = { file, text }
    this.unsaved.add(file)
    file.traits = {
      bytes: bytes.length,
      lines: decoded === null ? null : splitLines(text).length,
      isLfsPointer: text.startsWith(LFS_POINTER),
      provenance: file.placement.skip ? [] : provenanceByContent(file.path, text),
      scriptLanguage: languageOfScript(text),
    }
    return file.traits
  }

  /** Only for showing what was left out, so a blob that is huge, or that a partial clone lacks, is no obstacle. */
  private traitsOfSkipped(file: FileVersion): Traits | undefined {
    if (!hasLines(file)) return undefined
    try {
      return this.traitsOf(file)
    } catch (error) {
      if (['missing-object', 'limit'].includes(problemOf(error).code)) return undefined
      throw error
    }
  }
}

/** A file that its path rules out has no grammar, and so keeps no measure in the cache. */
function versionOf(placement: Placement, blob: string): FileVersion {
  const dialect = placement.skip ? undefined : placement.dialect
  const [grammar, engine] = [dialect?.grammar ?? '', dialect?.language.engine ?? 0]
  return { placement, blob, path: placement.path, grammar, engine, scopeEngine: SCOPE_ENGINE }
}

/** Lines mean nothing in a notebook, and an environment can hold a hundred thousand files. */
export const hasLines = ({ placement: { skip } }: { placement: Placement }): boolean =>
  skip !== 'notebook' && skip !== 'environment'
