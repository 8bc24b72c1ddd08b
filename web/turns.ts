let queue = Promise.resolve()

/**
 * Resolves once the browser has painted the work of whoever asked before, and at once if nobody did. A page with several
 * slow parts thus shows the first without waiting for the rest.
 */
export function takeTurn(): Promise<void> {
  const turn = queue
  queue = turn.then(afterPaint)
  return turn
}

// A frame's callback runs just before its paint, and a timer set from there just after.
const afterPaint = (): Promise<void> =>
  new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))
