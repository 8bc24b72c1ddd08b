import type { ByFamily } from '../rule.ts'

export const commentRules: ByFamily = {
  python: [],
  script: [],
  go: [],
  rust: [],
  java: [],
  csharp: [],
  c: [],
  ruby: [],
  php: [],
}
