import { hc, type ClientResponse } from 'hono/client'
import { AppError, problemOf, type Problem } from '../../core/model/errors.ts'
import { NO_FILTERS, type Filters } from '../../core/select/filters.ts'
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

/** The filters that are set, as the page's address and the API both spell them. */
export const filterQuery = (filters: Filters): Record<string, string> =>
  Object.fromEntries(
    Object.entries(filters)
      .filter(([name, value]) => value !== NO_FILTERS[name as keyof Filters])
      .map(([name, value]) => [name, String(value)]),
  )

export const filtersIn = (query: URLSearchParams): Filters => ({
  folder: query.get('folder'),
  language: query.get('language'),
  tests: query.get('tests') !== 'false',
  testAlerts: query.get('testAlerts') === 'true',
})

/** Names some scans, and the filters to read them through. */
export const scansQuery = (scanIds: number[], filters: Filters): { scans: string } => ({
  scans: scanIds.join(','),
  ...filterQuery(filters),
})

export const exportUrl = (scanIds: number[], filters: Filters, options: Record<string, string>): string =>
  `/api/export?${new URLSearchParams({ ...scansQuery(scanIds, filters), ...options }).toString()}`

export const skillUrl = (scanIds: number[], filters: Filters): string =>
  `/api/skill?${new URLSearchParams(scansQuery(scanIds, filters)).toString()}`
