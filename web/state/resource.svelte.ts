import { problemOf, type Problem } from '../../core/model/errors.ts'

/** Something that is loaded, and loaded again whenever the state that it reads changes. */
export class Resource<Value> {
  /** The last that arrived. It stays while the next is on its way. */
  value = $state.raw<Value>()
  problem = $state.raw<Problem>()
  isLoading = $state(true)
  private attempt = $state(0)

  /** `revisionOf` reads state that `load` does not need, but whose change makes the value stale. */
  constructor(load: () => Promise<Value>, revisionOf?: () => unknown) {
    // An effect runs again when any state that it has read changes.
    const watchCauses = (): unknown => [this.attempt, revisionOf?.()]
    $effect(() => {
      let isCurrent = true
      const settle = (value: Value | undefined, problem?: Problem): void => {
        if (!isCurrent) return
        this.value = value
        this.problem = problem
        this.isLoading = false
      }
      this.isLoading = true
      watchCauses()
      load().then(settle, (error: unknown) => settle(undefined, problemOf(error)))
      return () => {
        isCurrent = false
      }
    })
  }

  reload = (): void => {
    this.attempt++
  }
}

/** Something that the user asks for, with its failure kept for showing. */
export class Action {
  problem = $state.raw<Problem>()
  isBusy = $state(false)

  async run(work: () => Promise<unknown>): Promise<void> {
    this.isBusy = true
    this.problem = undefined
    try {
      await work()
    } catch (error) {
      this.problem = problemOf(error)
    } finally {
      this.isBusy = false
    }
  }
}
