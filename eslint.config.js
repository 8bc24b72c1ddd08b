import js from '@eslint/js'
import svelte from 'eslint-plugin-svelte'
import { defineConfig } from 'eslint/config'
import globals from 'globals'
import { basename, dirname } from 'node:path'
import ts from 'typescript-eslint'

/** Imports run one way: web -> core, and server -> db -> core. */
const forbidImports = (files, ...patterns) => ({
  files,
  rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
})
const sqlite = { group: ['better-sqlite3'], message: 'SQL lives in db/.' }

/** Each folder imports only from those before it, so there is no cycle between them. */
const FOLDER_ORDER = {
  core: ['model', 'facts', 'select', 'rulers', 'track', 'detectors', 'input', 'analysis', 'text'],
  'core/facts': ['syntax', 'rules', 'languages', 'measure'],
  'core/analysis': [
    'agents',
    'activity',
    'causes',
    'trajectory',
    'changes',
    'priorities',
    'ledger',
    'check',
    'digest',
    'groups',
    'panels',
    'ranking',
  ],
  server: ['system', 'sources', 'jobs', 'app', 'formats', 'http', 'mcp', 'cli', 'library'],
}

/** The folders that come after this one, and after each folder around it. */
function foldersAfter(folder) {
  const siblings = FOLDER_ORDER[dirname(folder)]
  return siblings
    ? [...siblings.slice(siblings.indexOf(basename(folder)) + 1), ...foldersAfter(dirname(folder))]
    : []
}

const inOrder = Object.entries(FOLDER_ORDER)
  .flatMap(([parent, names]) => names.map((name) => `${parent}/${name}`))
  .map((folder) => ({
    files: [`${folder}/**`],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            {
              regex: `^([.][.]/)+(${foldersAfter(folder).join('|')})/`,
              message: `That folder comes after ${folder}.`,
            },
          ],
        },
      ],
    },
  }))

export default defineConfig(
  { ignores: ['dist/'] },
  js.configs.recommended,
  ts.configs.strictTypeChecked,
  ts.configs.stylisticTypeChecked,
  svelte.configs.recommended,
  {
    languageOptions: {
      globals: { ...globals.node, ...globals.browser },
      parserOptions: { projectService: true, extraFileExtensions: ['.svelte'] },
    },
    rules: {
      complexity: ['error', 10],
      eqeqeq: 'error',
      'no-nested-ternary': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/non-nullable-type-assertion-style': 'off',
    },
  },
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    languageOptions: { parserOptions: { parser: ts.parser } },
  },
  // ESLint cannot follow types from one component into another. svelte-check can, and does.
  { files: ['**/*.svelte'], extends: [ts.configs.disableTypeChecked] },
  {
    files: ['test/**', '**/*.js'],
    extends: [ts.configs.disableTypeChecked],
    rules: { '@typescript-eslint/explicit-function-return-type': 'off' },
  },
  // Hono's client is typed by what these factories are inferred to return.
  { files: ['server/http/**'], rules: { '@typescript-eslint/explicit-function-return-type': 'off' } },
  inOrder,
  forbidImports(
    ['core/**'],
    {
      regex: '^(?![.]|zod$|@exodus/bytes/|@jest/diff-sequences$|fastest-levenshtein$|jstat$)',
      allowTypeImports: true,
      message: 'core/ is pure: no I/O.',
    },
    { group: ['**/db/**', '**/server/**', '**/web/**'], message: 'core/ knows nothing of the other layers.' },
  ),
  {
    files: ['core/**'],
    rules: { 'no-restricted-properties': ['error', { object: 'Date', property: 'now' }] },
  },
  forbidImports(['db/**'], { group: ['**/server/**', '**/web/**'], message: 'db/ builds on core/ alone.' }),
  forbidImports(['server/**'], sqlite, {
    group: ['**/web/**'],
    message: 'The server does not import pages.',
  }),
  forbidImports(
    ['web/**'],
    { group: ['**/db/**', 'node:*'], message: 'Pages run in the browser.' },
    { group: ['**/server/**'], allowTypeImports: true, message: 'Pages take only types from the server.' },
  ),
)
