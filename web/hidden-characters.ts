/**
 * One character in a branch, a path or a subject can reverse the page's own words. Such characters are spelled out
 * here, as text reaches the screen. So no component can forget to, and the data stays exact for links and requests.
 */
import { printable, printableLines } from '../core/model/printable.ts'

const SHOWN_ATTRIBUTES = ['title', 'aria-label', 'aria-valuetext', 'placeholder']

/** Watches the whole document, its title too. The browser calls an observer before it paints. */
export function revealHiddenCharacters(): void {
  new MutationObserver((records) => {
    for (const { type, target, addedNodes } of records) {
      if (type === 'childList') addedNodes.forEach(revealTree)
      else reveal(target)
    }
  }).observe(document, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: SHOWN_ATTRIBUTES,
  })
}

function revealTree(node: Node): void {
  reveal(node)
  for (let child = node.firstChild; child; child = child.nextSibling) revealTree(child)
}

function reveal(node: Node): void {
  if (node instanceof Element) {
    for (const name of SHOWN_ATTRIBUTES) rewrite(node.getAttributeNode(name))
  } else if (node instanceof Text && !isEditable(node)) rewrite(node)
}

/** A text area's text is its value, which is sent back as it stands. */
const isEditable = (text: Text): boolean => text.parentNode instanceof HTMLTextAreaElement

function rewrite(node: Node | null): void {
  if (!node?.nodeValue) return
  const shown = printableLines(node.nodeValue)
  if (shown !== node.nodeValue) node.nodeValue = shown
}

/** The same for the text that is measured and drawn on a canvas. */
export function revealOnCanvas(canvas: HTMLCanvasElement): void {
  const context = canvas.getContext('2d')
  if (!context) return
  const [fill, measure] = [context.fillText.bind(context), context.measureText.bind(context)]
  // Chart.js passes numbers too.
  context.fillText = (text: unknown, ...place) => fill(printable(String(text)), ...place)
  context.measureText = (text: unknown) => measure(printable(String(text)))
}
