import { expect, test } from 'vitest'
import { excerptOf, masked, namesOf } from '../../../../core/analysis/ranking/blind.ts'

test.each([
  ['flask', 'flask.Flask(FLASK_APP, isFlaskClient, _flask2)', 'acme.Acme(ACME_APP, isAcmeClient, _acme2)'],
  ['flask', 'FLASKApp, WSGIFlask, "\\nflask"', 'ACMEApp, WSGIAcme, "\\nacme"'],
  ['git', 'digit, GitHub, github, DIGIT, Digit', 'digit, AcmeHub, github, DIGIT, Digit'],
  ['more-itertools', 'more_itertools, MoreItertools, more itertools', 'acme, Acme, acme'],
  ['pallets/click', 'github.com/pallets/click', 'github.com/acme/acme'],
  ['python-dotenv', 'load_dotenv()', 'load_acme()'],
  ['commander.js', 'CommanderError', 'AcmeError'],
  ['café (old)', 'Café_old', 'Acme'],
  ['c++', 'c = 1', 'c = 1'],
])('%s is masked in %s', (name, code, blind) => {
  expect(masked(code, namesOf(name, []))).toBe(blind)
})

test('a repository also goes by its origin and its top packages', () => {
  const paths = ['src/attr/__init__.py', 'src/attr/filters/__init__.py', 'tests/__init__.py']
  const files = paths.map((path) => ({ path, isTest: path.startsWith('tests') }))
  expect(namesOf('work', files, 'https://github.com/team/attrs')).toEqual(['work', 'team', 'attrs', 'attr'])
})

test('an excerpt loses the indentation that it stood at', () => {
  const source = 'class A:\n    def f():\n        return """\nx"""\n    g = 1\n'
  expect(excerptOf(source, { startLine: 2, endLine: 4 })).toBe('def f():\n    return """\nx"""')
})
