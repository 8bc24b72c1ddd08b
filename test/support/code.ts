/** Python whose figures can be worked out on paper. */

const times = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('')

/** `count` lines that nothing flags. */
export const plainLines = (count, name = 'value') => times(count, (index) => `${name}_${index} = ${index}\n`)

/** A function of `cc` lines and that CC, which no rule flags. Its cognitive complexity is no lower. `cc` is at least 2. */
export const functionWithCc = (name, cc) =>
  `def ${name}(item):\n${times(cc - 1, (index) => `    later(lambda: item.${name}_${index} if item else 0)\n`)}`

/** `count` functions of five lines each, all of one shape. */
export const clonedFunctions = (count, name = 'copy') =>
  times(
    count,
    (index) =>
      `def ${name}_${index}(path):\n    handle = open(path)\n    data = parse(handle)\n    handle.close()\n    return data\n`,
  )

export const manyFiles = (count, functions = 1) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, index) => [`m${index}.py`, clonedFunctions(functions, `f${index}`)]),
  )
