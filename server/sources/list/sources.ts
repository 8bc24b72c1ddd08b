import type { Settings } from '../../../core/select/settings.ts'
import { type Source } from '../git/source.ts'

/** Equal for two requests that ask for the same scan. A browser URL names a ref and a folder of its own. */
export const requestKey = ({ identity, view }: Source, settings: Settings): string =>
  JSON.stringify([identity, view?.refAndPath, settings])
