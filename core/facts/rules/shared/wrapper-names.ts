/** A wrapper whose name says more than that of its target is a name for an idea, and earns its place. */
import { meaningfulWords, saysAll } from '../comments/words.ts'

const SAYS_NOTHING = /^(?:wrap|wrapper|wrapped|helper|call|run|handle|process|execute|perform|get|my|util)$/

/** `call` is the text of the call that is all of the wrapper's work. */
export const saysNoMoreThan = (wrapper: string, call: string): boolean =>
  saysAll(
    call,
    meaningfulWords(wrapper).filter((word) => !SAYS_NOTHING.test(word)),
  )
