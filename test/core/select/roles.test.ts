import { describe, expect, test } from 'vitest'
import { parseConfig } from '../../../core/input/config.ts'
import { Scope } from '../../../core/select/scope.ts'
import { DEFAULT_SETTINGS } from '../../../core/select/settings.ts'
import { findUnmatchedGlobs } from '../../../core/select/unmatched-globs.ts'
import { ledgerKeyOf } from '../../../server/jobs/ledger-key.ts'
import { PATHS_BY_ROLE } from '../../engines/scope-roles.ts'

const configOf = (json) => parseConfig(JSON.stringify(json), 'slopeline.json')
const policyOf = (json = {}, folder = '', configFolder = '') => ({
  folder,
  attributes: [],
  config: { ...configOf(json), folder: configFolder },
})
const rolesOf = (paths, ...policy) => {
  const scope = new Scope(DEFAULT_SETTINGS, policyOf(...policy))
  return Object.fromEntries(paths.map((path) => [path, scope.place(path).role]))
}
const expectRoles = (roles, ...policy) => expect(rolesOf(Object.keys(roles), ...policy)).toEqual(roles)

test.each(Object.entries(PATHS_BY_ROLE))('conventions tell the role %s', (role, paths) => {
  expectRoles(Object.fromEntries(paths.map((path) => [path, role])))
})

test('the paper’s test flag is its own', () => {
  const scope = new Scope(DEFAULT_SETTINGS, policyOf({ roles: { test: ['qa'] } }))
  expect(['app/test/page.tsx', 'qa/a.py'].map((path) => scope.place(path))).toMatchObject([
    { isTest: true, role: 'product' },
    { isTest: false, role: 'test' },
  ])
})

test('a scanned folder is the product, and does not become the top of its project', () => {
  expectRoles({ 'app.py': 'product', 'tests/a.py': 'test', 'scripts/a.py': 'tooling' }, {}, 'examples/shop/')
  expectRoles({ 'tools/search.ts': 'product', '__tests__/a.ts': 'test' }, {}, 'src/')
})

describe('slopeline.json', () => {
  test('its roles overrule the guesses', () => {
    expectRoles(
      {
        'deploy/a.py': 'tooling',
        'scripts/cli/a.py': 'product',
        'scripts/b.py': 'tooling',
        'a.py': 'product',
      },
      { roles: { tooling: ['deploy/**'], product: ['scripts/cli'] } },
    )
  })

  test('the glob that spells out more wins, and then the earlier role, whatever the order in the file', () => {
    const entries = Object.entries({
      example: ['ops/cli/demo', 'both'],
      tooling: ['ops', 'both'],
      product: ['ops/cli'],
    })
    const roles = {
      'ops/a.py': 'tooling',
      'ops/cli/a.py': 'product',
      'ops/cli/demo/a.py': 'example',
      'both/a.py': 'tooling',
    }
    for (const order of [entries, entries.toReversed()])
      expectRoles(roles, { roles: Object.fromEntries(order) })
  })

  test('its globs count from its own folder', () => {
    expectRoles({ 'ops/a.py': 'tooling' }, { roles: { tooling: ['shop/ops'] } }, 'apps/shop/', 'apps/')
    expectRoles({ 'ops/a.py': 'product' }, { roles: { tooling: ['/ops'] } }, 'apps/shop/', 'apps/')
  })

  test.each([
    [
      { roles: { tests: ['qa'] } },
      'unknown key "tests"; the keys are product, test, tooling, example, migration',
    ],
    [{ roles: { test: 'qa' } }, '"roles.test" must be a list of globs'],
    [{ roles: ['qa'] }, '"roles" must be an object'],
    [{ roles: { test: ['!qa'] } }, 'starts with "!"'],
    [{ ruler: 'ours' }, '"ruler" must be paper or review'],
  ])('%j is refused with its cause', (json, cause) => {
    expect(() => configOf(json)).toThrow(cause)
  })

  test('roles and the ruler are left out unless they are set', () => {
    const plain = { include: [], exclude: [], thresholds: {} }
    expect(configOf({ roles: { test: [] } })).toStrictEqual(plain)
    const set = { roles: { test: ['qa'] }, ruler: 'review' }
    expect(configOf(set)).toStrictEqual({ ...plain, ...set })
  })

  test('a glob that matches nothing is found, also beside an include of the settings', () => {
    const policy = policyOf({ roles: { tooling: ['deploy', 'depoly'] } })
    const revision = { files: () => [{ path: 'deploy/a.py' }] }
    expect(findUnmatchedGlobs({ ...DEFAULT_SETTINGS, include: ['*.py'] }, policy, [revision])).toEqual([
      { glob: 'depoly', list: 'tooling', isFromConfig: true },
    ])
  })

  test('other roles make another ledger, and another ruler does not', () => {
    const keyOf = (json) => ledgerKeyOf(DEFAULT_SETTINGS, policyOf(json))
    expect(keyOf({ ruler: 'review', roles: {} })).toBe(keyOf({}))
    expect(new Set([{}, { roles: { test: ['qa'] } }, { roles: { tooling: ['qa'] } }].map(keyOf)).size).toBe(3)
  })
})
