import type { SyntaxTree } from '../../syntax/node.ts'

const REFLECTS =
  /[rR]eflect|BindingFlags|getDeclared|Whitebox|MethodSource|FieldUtils|MethodUtils|PrivateObject|SendMessage|Closure::|bindTo\(/
const NAME_IN_QUOTES = /(?<=["'#])[A-Za-z_]\w*(?=["'])/g

/** In Java, C# and PHP only reflection reaches a private member from another file, and it takes the name as a string. */
export const reflectedNames = ({ source }: SyntaxTree): string[] =>
  REFLECTS.test(source) ? (source.match(NAME_IN_QUOTES) ?? []) : []
