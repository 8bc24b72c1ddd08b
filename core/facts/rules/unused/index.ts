import type { ByFamily } from '../rule.ts'

export const unusedRules: ByFamily = {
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
