import { engineOf } from '../../core/facts/languages/index.ts'
import { decodeSource, splitLines } from '../../core/facts/syntax/text.ts'
import { remembered } from '../../core/model/collections.ts'
import { problemOf } from '../../core/model/errors.ts'
import { isOverLimit, type Place, type SkipReason } from '../../core/model/files.ts'
import { isTakenByPaper } from '../../core/rulers/paper-files.ts'
import { languageOfScript, usualPathOf } from '../../core/select/other-languages.ts'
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
  /** What each possible script turned out to be. Nothing, if it holds no code. */
  private readonly scripts = new Map<FileVersion, FileVersion[]>()
  private readonly unsaved = new Set<FileVersion>()
  private lastRead: { file: FileVersion; text: string } | undefined

  constructor(
    private readonly job: JobContext,
    private readonly source: FileSource,
    readonly scope: Scope,
  ) {}

  /** Gives the files of each list that hold code, and looks them up in the cache. Possible scripts are read for that. */
  lookUp(lists: Iterable<FileRef[]>, onRead?: (files: number) => void): FileVersion[][] {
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
    const possibleScripts = unseen.filter(({ placement }) => placement.skip === 'other-extension')
    const scripts = possibleScripts.flatMap((file) => {
      onRead?.(unseen.length)
      return remembered(this.scripts, file, () => this.asScript(file))
    })
    this.save(possibleScripts)
    if (scripts.length > 0) useFiles(this.job.db, this.job.lease, scripts.filter(hasLines))
    return listings.map((listing) => listing.flatMap((file) => this.scripts.get(file) ?? file))
  }

  /** Where those of the files lie that are measured for the review ruler alone. */
  scriptsAmong(files: FileRef[]): Place[] {
    const possible = files.filter(({ path }) => this.scope.mayBeScript(path))
    const found = possible.length === 0 ? [] : this.lookUp([possible]).flat()
    return found.map(({ placement }) => placement).filter(({ skip }) => !skip)
  }

  skipOf(file: FileVersion): Skip | undefined {
    const { skip } = file.placement
    if (skip) return { reason: skip, lines: this.traitsOfSkipped(file)?.lines ?? null }
    const { bytes, lines, isLfsPointer, provenance } = this.traitsOf(file)
    if (lines === null) return { reason: 'binary', lines }
    if (isLfsPointer) return { reason: 'lfs-pointer', lines: null }
    const reason =
      this.scope.skipByContent(file.path, provenance) ??
      (bytes > limit('fileBytes') ? 'too-large' : undefined)
    return reason && { reason: isListedByName(file, reason) ? 'other-extension' : reason, lines }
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

  private asScript(file: FileVersion): FileVersion[] {
    const traits = this.traitsOfSkipped(file)
    const listed =
      file.placement.language === ''
        ? traits?.scriptLanguage && this.scope.placeScript(file.path, traits.scriptLanguage)
        : file.placement
    if (!listed) return []
    const measured = traits && this.scope.placeForReview(listed)
    return [measured ? versionOf(measured, file.blob) : { ...file, placement: listed }]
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
      provenance: file.placement.skip ? [] : provenanceByContent(readAs(file), text),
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

/** The paper's ruler lists a script by its name, and could not tell these two from the same reasons by path. */
const isListedByName = (file: FileVersion, reason: SkipReason): boolean =>
  (reason === 'generated' || reason === 'vendored') && !isTakenByPaper(file)

/** A file that its path rules out has no grammar, and so keeps no measure in the cache. */
function versionOf(placement: Placement, blob: string): FileVersion {
  const dialect = placement.skip ? undefined : placement.dialect
  const [grammar, engine] = [dialect?.grammar ?? '', dialect?.language.engine ?? 0]
  return { placement, blob, path: placement.path, grammar, engine, scopeEngine: SCOPE_ENGINE }
}

/** The path whose extension says how to read a file. */
export const readAs = ({ path, placement }: FileVersion): string => usualPathOf(path, placement.language)

/** Lines mean nothing in a notebook, and an environment can hold a hundred thousand files. */
const hasLines = ({ placement: { skip } }: { placement: Placement }): boolean =>
  skip !== 'notebook' && skip !== 'environment'

/** Whether a file on disk is worth reading whole. One that is in git alone has no start, and is judged later. */
export function holdsCode(path: string, readStart: () => Uint8Array | undefined, scope: Scope): boolean {
  const placement = scope.place(path)
  if (placement) return hasLines({ placement })
  if (!scope.mayBeScript(path)) return false
  const start = readStart()
  return start === undefined || languageOfScript(decodeSource(start) ?? '') !== undefined
}
