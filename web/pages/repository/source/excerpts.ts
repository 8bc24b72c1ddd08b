/** How the address holds what the source view shows. */
import type { Excerpt } from '../../../../core/detectors/detector.ts'
import type { RulerId } from '../../../../core/select/settings.ts'
import { withParams } from '../../../state/router.svelte.ts'

const MAX_EXCERPTS = 12

/**
 * The address that opens the source view on these excerpts. Line 0 stands for the whole file.
 * With a commit, indexes 1 and 2 are its two sides rather than samples.
 */
export const codeHref = (
  excerpts: Excerpt[],
  commit: string | null = null,
  by: RulerId | null = null,
): string =>
  withParams({
    of: commit,
    by,
    code: excerpts
      .slice(0, MAX_EXCERPTS)
      .map(
        ({ index, startLine, endLine, path }) =>
          `${index}:${startLine}-${endLine}:${path.replace(/[%|]/g, encodeURIComponent)}`,
      )
      .join('|'),
  })

/** Alerts and advice rest on the review ruler, so their code bears its remarks whichever ruler is shown. */
export const reviewedHref = (excerpts: Excerpt[]): string => codeHref(excerpts, null, 'review')

export const excerptsIn = (code: string | null): Excerpt[] =>
  Array.from(
    (code ?? '').matchAll(/(\d+):(\d+)-(\d+):([^|]+)/g),
    ([, index, startLine, endLine, path = '']) => ({
      index: Number(index),
      startLine: Number(startLine),
      endLine: Number(endLine),
      path: path.replace(/%25|%7C/g, decodeURIComponent),
    }),
  )

export const wholeFile = (index: number, path: string): Excerpt => ({ index, path, startLine: 0, endLine: 0 })
