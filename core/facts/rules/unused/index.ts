import type { ByFamily } from '../rule.ts'
import { pythonRules } from './python.ts'
import { scriptRules } from './script.ts'

export const unusedRules: ByFamily = {
  python: pythonRules,
  script: scriptRules,
  go: [],
  rust: [],
  java: [],
  csharp: [],
  c: [],
  ruby: [],
  php: [],
}
