import { MediaQuery } from 'svelte/reactivity'

const prefersDark = new MediaQuery('(prefers-color-scheme: dark)')

/** Follows the system until the user chooses. */
class Theme {
  private chosen = $state(storage()?.getItem('theme'))
  readonly name = $derived(this.chosen ?? (prefersDark.current ? 'dark' : 'light'))

  apply(): void {
    document.documentElement.dataset.theme = this.name
  }

  toggle(): void {
    const next = this.name === 'dark' ? 'light' : 'dark'
    // Choosing what the system has anyway goes back to following it.
    this.chosen = (next === 'dark') === prefersDark.current ? null : next
    if (this.chosen) storage()?.setItem('theme', this.chosen)
    else storage()?.removeItem('theme')
  }
}

/** A report shown in a mail client or a sandboxed frame has none. */
function storage(): Storage | undefined {
  try {
    return localStorage
  } catch {
    return undefined
  }
}

export const theme = new Theme()
