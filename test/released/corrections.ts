/** Where a released answer was wrong, its value may differ. Its place, its type and its keys still may not. */

/** Each is a pattern on a request and the path in its answer. */
export const CORRECTIONS = {
  'A verdict leads with the last eight weeks': /(?<!slopes\.\d+|trends\.\w+|rows\.\d+)\.verdict$/,
  'Advice that would break working code is only counted':
    /\.(advice_?lines|counted_?only_?lines|advice|better)$/i,
  'Alerts, copies and triggers rest on the review ruler, and new kinds fire':
    /\.(alerts|topAlerts|openAlerts)$|list=alerts\.rows$|queue.*\.clones$|HEAD~4.*\.(triggers|summary)$|culprits.*main\.py:1$/,
  'The index rests on the review ruler':
    /^GET ranking.*\.(figures\.\w+|slopes\.\w+|scores\.\w+|mechanical|index)$/,
  'Agent marks follow the filters': /folder=lib.*\.authored$/,
  'A folder is fitted over the samples in which it exists': /folders.*\.trends\.loc\.\w+$/,
}

const isCorrected = (path) => Object.values(CORRECTIONS).some((pattern) => pattern.test(path))

/** The paths at which an answer is not the released one. */
export function departures(released, answer, path) {
  if (isCorrected(path)) return hasShapeOf(released, answer) ? [] : [`${path} has another shape`]
  if (!isObject(released) || !isObject(answer))
    return released === answer ? [] : [`${path} is ${JSON.stringify(answer)}`]
  if (Array.isArray(released) && released.length !== answer.length)
    return [`${path} has ${answer.length} items`]
  return Object.keys(released).flatMap((key) => departures(released[key], answer[key], `${path}.${key}`))
}

const isObject = (value) => typeof value === 'object' && value !== null

function hasShapeOf(released, answer) {
  if (Array.isArray(released))
    return (
      Array.isArray(answer) &&
      answer.every((item) => Object.keys(released[0] ?? {}).every((key) => key in item))
    )
  // An alert that the review ruler opens later, or never, has no entry under its old key.
  return (
    released === null ||
    answer === null ||
    typeof released === typeof answer ||
    (isObject(released) && answer === undefined)
  )
}
