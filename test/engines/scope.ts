/** What the scope engine, which chooses a scan's files and commits, is asked. */
import { engineOf, LANGUAGES } from '../../core/facts/languages/index.ts'
import { languageOfScript } from '../../core/select/other-languages.ts'
import { provenanceByContent } from '../../core/select/provenance.ts'
import { DAY_MS, rangeOf } from '../../core/select/range.ts'
import { pickSamples, plausibleTimes } from '../../core/select/sampling.ts'
import { Scope } from '../../core/select/scope.ts'
import { DEFAULT_SETTINGS } from '../../core/select/settings.ts'
import { ATTRIBUTES, BOUNDS, COMMIT_DAYS, GLOBS, PATHS, TEXTS } from './scope-corpus.ts'
import { PATHS_BY_ROLE, SCRIPTS } from './scope-roles.ts'

const HEAD_MS = Date.UTC(2024, 2, 31, 12)
const TREE = ['a.py', 'b1.py', 'src/a.py', 'src/[id]/b.ts', 'src/deep/c.js', 'lib/src/D.js', 'vendor/e.py']

function scopeOf(settings = {}, attributes = []) {
  const config = { folder: '', include: [], exclude: [], thresholds: {} }
  return new Scope({ ...DEFAULT_SETTINGS, ...settings }, { folder: '', attributes, config })
}

const datedBy = (days) => days.map((day, position) => ({ position, committedAtMs: day * DAY_MS }))

/** In a text, `«ab*3»` stands for `ababab`. */
const expanded = (text) => text.replace(/«([^«]*)\*(\d+)»/g, (_, piece, times) => piece.repeat(times))

const ANSWERS = {
  extensions: () => LANGUAGES.map(({ id, grammars }) => `${id} ${Object.keys(grammars).join(' ')}`),
  path: (path) => {
    const { language = 'no code', isTest, skip } = scopeOf().place(path) ?? {}
    return [language, isTest && 'test', skip].filter(Boolean)
  },
  role: (path) => [scopeOf().place(path).role],
  script: (path, firstLine) => {
    const scope = scopeOf()
    const listed = scope.place(path) ?? scope.placeScript(path, languageOfScript(firstLine))
    const { dialect, role } = scope.placeForReview(listed) ?? {}
    return dialect ? [dialect.grammar, role] : [listed.skip]
  },
  text: (path, text) => [
    scopeOf().skipByContent(path, provenanceByContent(path, expanded(text))) ?? 'source',
  ],
  settings: (settings) => TREE.filter(scopeOf(settings).isSource),
  attributes: (text) => TREE.filter(scopeOf({}, [{ folder: '', text }]).isSource),
  bound: (text) => Object.values(rangeOf(text, text, HEAD_MS)).map((ms) => new Date(ms).toJSON()),
  samples: (days, samples, spacing) =>
    pickSamples(datedBy(days), { samples, spacing }).map(({ position }) => position),
  times: (days) => plausibleTimes(datedBy(days)).map((ms) => ms / DAY_MS),
}

export const SCOPE_ENGINE = {
  id: 'scope',
  number: Number(engineOf([]).replace('scope-', '')),
  questions: [
    ['extensions'],
    ...PATHS.map((path) => ['path', path]),
    ...Object.values(PATHS_BY_ROLE).flatMap((paths) => paths.map((path) => ['role', path])),
    ...SCRIPTS.map((script) => ['script', ...script]),
    ...Object.entries(TEXTS).flatMap(([path, texts]) => texts.map((text) => ['text', path, text])),
    ...GLOBS.map((glob) => ['settings', { include: [glob] }]),
    ['settings', { include: ['src'], exclude: ['*.js'] }],
    ['settings', { languages: ['python'] }],
    ['settings', { allFiles: true }],
    ...ATTRIBUTES.map((text) => ['attributes', text]),
    ...BOUNDS.map((text) => ['bound', text]),
    ...COMMIT_DAYS.flatMap((days) => [
      ['times', days],
      ...[1, 2, 5, 30].flatMap((count) => ['commits', 'time'].map((by) => ['samples', days, count, by])),
    ]),
  ],
  answer: ([kind, ...input]) => ANSWERS[kind](...input),
}
