/** With one of these keys held, a click or a key press is the browser's to handle. */
export const isBrowserShortcut = ({ altKey, ctrlKey, metaKey }: KeyboardEvent | MouseEvent): boolean =>
  altKey || ctrlKey || metaKey
