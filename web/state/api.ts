import { hc, type ClientResponse } from 'hono/client'
import { AppError, problemOf, type Problem } from '../../core/model/errors.ts'
import { viewQuery, type RulerChoice, type View } from '../../core/select/filters.ts'
import { RULER_IDS } from '../../core/select/settings.ts'
import type { Api } from '../../server/http/app.ts'

export const api = hc<Api>('/api')

/** The body of a reply. A refusal, or no reply at all, is thrown as an error with a next step. */
export async function answer<Body>(request: Promise<ClientResponse<Body, number, 'json'>>): Promise<Body> {
  const { isOk, body } = await request
    .then(async (response) => ({ isOk: response.ok, body: (await response.json()) as unknown }))
    .catch((cause: unknown) => {
      throw new AppError('unreachable', 'The Slopeline server is not answering.', {
        hint: 'Start it again with `npm start` or `slopeline`.',
        cause,
      })
    })
  if (isOk) return body as Body
  const { code, message, hint } = (body as { error: Problem }).error
  throw new AppError(code, message, { hint })
}

/** One that is gone already, by a command or in another tab, is no failure. */
export async function deleteScans(scans: { id: number }[]): Promise<void> {
  for (const { id } of scans) {
    await answer(api.scans[':id'].$delete({ param: { id: String(id) } })).catch((error: unknown) => {
      if (problemOf(error).code !== 'not-found') throw error
    })
  }
}

export const viewIn = (query: URLSearchParams): View & { ruler: RulerChoice } => ({
  ruler: RULER_IDS.find((id) => id === query.get('ruler')) ?? 'auto',
  folder: query.get('folder'),
  language: query.get('language'),
  tests: query.get('tests') !== 'false',
  testAlerts: query.get('testAlerts') === 'true',
})

/** A scan from before the review ruler is shown by the paper's, so that its page can offer the rescan. */
export const orByPaper = <Body>(load: (fallback?: { ruler: 'paper' }) => Promise<Body>): Promise<Body> =>
  load().catch((error: unknown) => {
    if (problemOf(error).code !== 'needs-rescan') throw error
    return load({ ruler: 'paper' })
  })

/** Names some scans, and how to read them. */
export const scansQuery = (scanIds: number[], view: View): { scans: string } => ({
  scans: scanIds.join(','),
  ...viewQuery(view),
})

const downloadUrl =
  (route: string) =>
  (scanIds: number[], view: View, options: Record<string, string> = {}): string =>
    `/api/${route}?${new URLSearchParams({ ...scansQuery(scanIds, view), ...options }).toString()}`

export const [exportUrl, skillUrl, studyUrl] = [
  downloadUrl('export'),
  downloadUrl('skill'),
  downloadUrl('study'),
]

export const changeNotes = (
  scanId: number,
  json: { group?: string | null; isKeptFresh?: boolean; seenHead?: string },
): Promise<unknown> => answer(api.scans[':id'].$patch({ param: { id: String(scanId) }, json }))
