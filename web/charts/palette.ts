import { color } from 'chart.js/helpers'
import { theme } from '../state/theme.svelte.ts'

const NAMES = [
  'surface',
  'grid',
  'border',
  'text',
  'muted',
  'accent',
  'human',
  'agent',
  'bad',
  'sans',
] as const

export const SERIES_COUNT = 6

type Tokens = Record<(typeof NAMES)[number], string>

export type Palette = Tokens & { series: (position: number) => string }

/** The page's colours. Whatever reads them is worked out again when the theme changes. */
export function currentPalette(): Palette {
  // The page must be in the theme before its colours are read.
  theme.apply()
  const style = getComputedStyle(document.documentElement)
  const read = (name: string): string => style.getPropertyValue(`--${name}`).trim()
  const series = Array.from({ length: SERIES_COUNT }, (_, position) => read(`series-${position}`))
  const named = Object.fromEntries(NAMES.map((name) => [name, read(name)])) as Tokens
  return { ...named, series: (position) => series[position % SERIES_COUNT] ?? named.accent }
}

export const faded = (colour: string, opacity: number): string =>
  color(colour).alpha(opacity).rgbString() ?? colour
