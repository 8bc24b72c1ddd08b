/** Macros that would cost a function its name, its place or a loop. Others stay, as errors that the parser steps over. */
const MACROS: [misread: RegExp, repair: (text: string, part: string, label: string) => string][] = [
  // `class EXPORT Stack {`
  [
    /\b(class|struct) [A-Z][A-Z\d_]+(?:\([^()\n]*\))? (?=(?!final\b)\w+(?: final)?\s*[:{])/g,
    (_, word) => `${word} `,
  ],
  // `BEGIN_NAMESPACE`, on a line of its own
  [/^[A-Z][A-Z\d]*_[A-Z\d_]+$/gm, () => ''],
  // `LIB_EXPORT LIB_INLINE void pop(`
  [
    /(?<=^[ \t]{0,16}|> )(?:[A-Z][A-Z\d]*_[A-Z\d_]+ ){1,4}(?=(?:void|auto|inline|static|constexpr|explicit|friend)\b|(?:const )?[\w:]+[ *&]+\w+\()/gm,
    () => '',
  ],
  // `void pop() REQUIRES_LOCK(lock) {`
  [
    /(\)(?: const)?(?: override)?(?: |\n +))(?!\w*TEST)[A-Z][A-Z\d]*_[A-Z\d_]+(?:\([^(),"\n]*\))?(?= \{)/g,
    (_, signature) => signature,
  ],
  // `TEST_CASE("pops the top") {`
  [/^([A-Z][A-Z_]+)\("([^"\n]*)".*\)(?=\s*\{)/gm, (_, macro, label) => `${macro}(${asName(label)})`],
  // `list_for_each(node, list) {`
  [/\b(?=\w{0,40}for_?each)\w+\b(?<=[;{}/]\n+[ \t]+\w+)(?= ?\(.*\)(?: \{)?$)/gim, () => 'while'],
]

const asName = (label: string): string => label.replace(/\W+/g, '_').replace(/^(?![a-z])/i, '_')

export const repairMacros = (text: string): string =>
  MACROS.reduce((code, [misread, repair]) => code.replace(misread, repair), text)
