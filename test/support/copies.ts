import { groupBy } from '../../core/model/collections.ts'
import { CopyIndex } from '../../core/rulers/copies/copy-index.ts'
import { RepeatIndex } from '../../core/rulers/repeat-index.ts'
import { filesOf, placesOf } from './measured-files.ts'

export function indexOf(files) {
  const index = new CopyIndex((file) => file.facts.review.copyPrints)
  index.update([], files)
  return index
}

export function repeatIndexOf(files) {
  const index = new RepeatIndex((file) => file.facts.review.repeatables ?? [])
  index.update([], files)
  return index
}

/** A measured file with all the advice that it gets when it is the only one. */
export async function adviceOn(path, source) {
  const [file] = await filesOf({ [path]: source })
  return { ...file, advice: [...file.facts.review.hits, ...repeatIndexOf([file]).repeatsIn(file)] }
}

export const groupsIn = (index, files) => [
  ...groupBy(
    files.flatMap((file) => index.copiesIn(file).map((copy) => ({ ...copy, file }))),
    ({ shape }) => shape,
  ).values(),
]

export async function groupsOf(sources) {
  const files = await filesOf(sources)
  return groupsIn(indexOf(files), files)
}

/** Each group of copies among some sources, as the places of its members. */
export const copiesOf = async (sources) => (await groupsOf(sources)).map(placesOf)

export const times = (count, text) => Array.from({ length: count }, (_, index) => text(index)).join('')

const STEPS = [
  (name) => `  const ${name}Rows = await store.load_${name}(input.id, limit)\n`,
  (name) =>
    `  if (input.${name} > limit && !input.skips_${name}) {\n    report_${name}(input, 'over')\n  }\n`,
  (name) => `  total += weigh_${name}(input.parts) * 2\n`,
  (name) => `  for (const part of input.${name}) seen.add_${name}(part.key)\n`,
  (name) => `  notes.${name} = input.label ?? describe_${name}(total)\n`,
]

/** Statements of five kinds in turn, which take seven lines. No two of them call the same. */
export const steps = (topic, count) =>
  times(count, (index) => STEPS[index % STEPS.length](`${topic}${index}`))

/** With 32 steps, it has 49 lines. */
export const longFunction = (name, topic, count = 32) =>
  `async function ${name}(input, limit) {\n${steps(topic, count)}  return total\n}\n`
