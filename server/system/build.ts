/** Where the built files are. */
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'

// The package finds itself by its own name, so this holds whether it runs from source or from the build.
const manifestPath = createRequire(import.meta.url).resolve('slopeline/package.json')

export const builtPath = (...parts: string[]): string => join(dirname(manifestPath), 'dist', ...parts)
