import type { ByFamily } from '../rule.ts'
import { cRules } from './c.ts'
import { csharpRules } from './csharp.ts'
import { goRules } from './go.ts'
import { javaRules } from './java.ts'
import { phpRules } from './php.ts'
import { pythonRules } from './python.ts'
import { rubyRules } from './ruby.ts'
import { rustRules } from './rust.ts'
import { scriptRules } from './script.ts'

export const unusedRules: ByFamily = {
  python: pythonRules,
  script: scriptRules,
  go: goRules,
  rust: rustRules,
  java: javaRules,
  csharp: csharpRules,
  c: cRules,
  ruby: rubyRules,
  php: phpRules,
}
