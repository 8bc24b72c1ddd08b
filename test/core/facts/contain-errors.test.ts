import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { containErrors } from '../../../core/facts/syntax/contain-errors.ts'
import { parserFor, parseWith } from '../../../server/jobs/parser/parser.ts'
import { lines } from '../../support/language.ts'
import { measure } from '../../support/measure.ts'

const UNREADABLE = ['if (a ??? b) => <| c;', 'call(a, ;', 'match x with | { y;', 'let <T> = [1, 2;']

const inBraces =
  (opening, head, test = 'if (a) b();') =>
  (statement) => {
    const method = (name, last) => [`  ${head(name)} {`, `    ${test}`, `    ${last}`, '  }', '']
    return lines(
      opening,
      ...method('first', 'c();'),
      ...method('second', statement),
      ...method('third', 'c();'),
      '}',
    )
  }

/** A class of three methods, each of CC 2. The second ends with the statement. */
const CLASSES = {
  'a.ts': inBraces('class A {', (name) => `${name}(a: B)`),
  'A.java': inBraces('class A {', (name) => `void ${name}()`),
  'a.cs': inBraces('class A\n{', (name) => `void ${name}()`),
  'a.cpp': (statement) =>
    `namespace n {\n${inBraces('class A {\npublic:', (name) => `void ${name}()`)(statement)};\n}`,
  'a.php': inBraces('<?php\n\nuse B;\n\nclass A {', (name) => `function ${name}()`),
  'a.rs': inBraces('impl A {', (name) => `fn ${name}()`, 'if a { b(); }'),
  'a.rb': (statement) => {
    const method = (name, last) => [`  def ${name}`, '    b if a', `    ${last}`, '  end', '']
    return lines(
      'class A',
      ...method('first', 'c'),
      ...method('second', statement),
      ...method('third', 'c'),
      'end',
    )
  },
}

const othersIn = ({ facts }) => facts.functions.filter(({ name }) => /first|third/.test(name))

describe.each(Object.entries(CLASSES))('%s', (path, classWith) => {
  test.each(UNREADABLE)('`%s` costs no function but its own', async (statement) => {
    const [sound, broken] = [
      await measure(path, classWith('c();')),
      await measure(path, classWith(statement)),
    ]
    expect([sound.partlyParsed, broken.partlyParsed]).toEqual([false, true])
    expect(othersIn(sound).map(({ name, cc }) => `${name}:${cc}`)).toEqual(['A.first:2', 'A.third:2'])
    expect(othersIn(broken)).toEqual(othersIn(sound))
    expect(broken.counts.codeLines).toBe(sound.counts.codeLines)
  })
})

test('the function keeps what can be read of it', async () => {
  const { facts } = await measure('A.java', CLASSES['A.java']('match x with | { y;'))
  expect(facts.functions[1]).toMatchObject({ name: 'A.second', startLine: 7, endLine: 10, cc: 2 })
})

test('a joined tree is in source order, with each node on its own line and within its parent', async () => {
  const parser = await parserFor('java')
  const parse = (text) => parseWith(parser, text)
  const pieces = fc.array(fc.constantFrom(...UNREADABLE, 'if (a) {\n      b(;\n    }', '/* a\nb */', 'd();'))
  const property = fc.property(pieces, (statements) => {
    const source = `${CLASSES['A.java'](statements.join('\n    '))}\n`
    const { nodes, types } = containErrors(parse(source), parse)
    const isSound = (node, index) =>
      node.start >= nodes[index].start &&
      node.startLine === source.slice(0, node.start).split('\n').length &&
      node.parent.contains(node) &&
      node.parent.children[node.position] === node &&
      types[node.type.index].kind === node.kind
    expect(
      nodes
        .slice(1)
        .filter((node, index) => !isSound(node, index))
        .map(({ kind }) => kind),
    ).toEqual([])
  })
  fc.assert(property, { seed: 3, numRuns: 100 })
})
