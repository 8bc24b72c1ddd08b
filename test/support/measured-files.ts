import { dialectOf } from '../../core/facts/languages/index.ts'
import { hashText } from '../../core/facts/syntax/hash.ts'
import { NO_FILTERS } from '../../core/select/filters.ts'
import { alertsIn, framesOf, measuredFacts } from './frames.ts'
import { measure } from './measure.ts'

export { blobFactsOf as factsOf } from './frames.ts'

/** Measures sources by path with the real parser. The facts go through JSON, as stored ones do. */
export async function filesOf(sources) {
  const files = await Promise.all(
    Object.entries(sources).map(async ([path, source]) => ({
      ...JSON.parse(JSON.stringify(await measure(path, source))),
      path,
      language: dialectOf(path).language.id,
      isTest: path.startsWith('tests/'),
      role: path.startsWith('tests/') ? 'test' : 'product',
      blob: source,
      measureId: hashText(source),
    })),
  )
  for (const { language, blob, facts } of files) measuredFacts.set(`${language} ${blob}`, facts)
  return files
}

/** The alerts of one kind, tests included, on a frame for each whole tree of sources. They come as they opened. */
export async function alertsOfKind(kind, trees, thresholds) {
  const frames = framesOf(...(await Promise.all(trees.map(filesOf))))
  return alertsIn(frames, thresholds, { ...NO_FILTERS, testAlerts: true })
    .filter((alert) => alert.kind === kind)
    .sort((a, b) => a.opened - b.opened)
}

export const placesOf = (spans) =>
  spans.map(({ file, path = file.path, startLine, endLine }) => `${path}:${startLine}-${endLine}`)

export const livesOf = (alerts) =>
  alerts.map(({ opened, worsened, resolved }) => ({ opened, worsened, resolved }))
