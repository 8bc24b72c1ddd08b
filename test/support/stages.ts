import { dialectOf } from '../../core/facts/languages/index.ts'
import { cloneGroupsOf } from '../../core/track/clones/groups.ts'
import { measure } from './measure.ts'

export const factsOf = (file) => file.facts

/** Measures sources by path with the real parser. Each facts goes through JSON, as a stored one does. */
export const filesOf = (sources) =>
  Promise.all(
    Object.entries(sources).map(async ([path, source]) => ({
      ...JSON.parse(JSON.stringify(await measure(path, source))),
      path,
      language: dialectOf(path).language.id,
      isTest: path.startsWith('tests/'),
      blob: source,
    })),
  )

/** A stage for each whole tree of sources. */
export const stagesFrom = (trees) =>
  Promise.all(
    trees.map(async (sources, position) => {
      const files = await filesOf(sources)
      return { index: position + 1, files, groups: cloneGroupsOf(files, factsOf) }
    }),
  )

export const placesOf = (spans) =>
  spans.map(({ file, path = file.path, startLine, endLine }) => `${path}:${startLine}-${endLine}`)

export const livesOf = (alerts) =>
  alerts.map(({ opened, worsened, resolved }) => ({ opened, worsened, resolved }))
