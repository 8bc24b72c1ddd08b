import { expect, test } from 'vitest'
import { excerptOf, masked, namesOf } from '../../../../core/analysis/ranking/blind.ts'

test.each([
  ['flask', 'flask.Flask(FLASK_APP, isFlaskClient, _flask2)', 'acme.Acme(ACME_APP, isAcmeClient, _acme2)'],
  ['flask', 'FLASKApp, WSGIFlask, "\\nflask"', 'ACMEApp, WSGIAcme, "\\nacme"'],
  ['git', 'digit, GitHub, github, DIGIT, Digit', 'digit, AcmeHub, github, DIGIT, Digit'],
  ['more-itertools', 'more_itertools, MoreItertools, more itertools', 'acme, Acme, acme'],
  ['pallets/click', 'see pallets/click', 'see acme/acme'],
  ['python-dotenv', 'load_dotenv()', 'load_acme()'],
  ['commander.js', 'CommanderError', 'AcmeError'],
  ['café (old)', 'Café_old', 'Acme'],
  ['c++', 'c = 1', 'c = 1'],
])('%s is masked in %s', (name, code, blind) => {
  expect(masked(code, namesOf(name, []))).toBe(blind)
})

test.each([
  ['# See https://github.com/mitsuhiko/rye/issues/1#top.', '# See https://example.com.'],
  ['// [docs](http://wiki.corp/a_(b)?c=1), then', '// [docs](http://example.com), then'],
  ['get(`https://api.corp.io/${id}/corp`, "ws://corp:80")', 'get(`https://example.com`, "ws://example.com")'],
  [String.raw`"https:\/\/corp\.io\/a\n"`, String.raw`"https:\/\/example.com\n"`],
  ['# github.com/corp/x, www.corp.de or docs.corp.com', '# example.com, example.com or example.com'],
  ['# Ask <first.last+x@corp.co.uk>', '# Ask <someone@example.com>'],
  ['clone("git@git.corp.org:corp/x.git")', 'clone("someone@example.com")'],
  ['# TODO(maintainer): corp/x#12', '# TODO(someone): acme/acme#12'],
  ['/** @author The Corp team */', '/** @author someone */'],
  ['# Copyright (c) 2020 Corp', '# Copyright (c) someone'],
])('the address or credit in %s is masked', (code, blind) => {
  expect(masked(code, [])).toBe(blind)
})

test.each([
  'y = x@self.weight + self.net(x) / user.org',
  'url.startswith("https://") or f"http://{host}/a"',
  'import java.io.File; a.compare(b) // c',
])('%s has no address to mask', (code) => {
  expect(masked(code, [])).toBe(code)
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
