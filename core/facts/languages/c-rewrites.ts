import { bracketed, onlyLineBreaks, rewriter } from './rewrites.ts'

const GAP = String.raw`(?:\s|/\*(?:[^*]|\*(?!/))*\*/)`
/** `plain(a, b) int a; char *b; {`, as C was written before it had prototypes. What follows the names must declare the first. */
const OLD_STYLE_HEAD = new RegExp(
  String.raw`(?<=\w ?)(\(\s*(\w+)(?:,\s*\w+)*\s*\))(?=[^{]{0,2000}?[\s*,]\2\s*[;,[)])(${GAP}*\w(?:[\w,*;()[\]]|${GAP}){1,2000}?;${GAP}*)\{`,
  'g',
)

export const rereadC = rewriter([
  // The declarations of the parameters become the first statements of the body.
  [OLD_STYLE_HEAD, '$1 {$3;'],
  // A macro between a function's type and its name, as in `int EXPORT pop(`.
  [/(?<=(?:\b(?:void|int|char|long|double|bool)|_t|\*) )[A-Z][A-Z\d_]+ (?=\w+ ?\()/g, ''],
  // C23, and the extensions that it took in.
  [
    new RegExp(String.raw`\b(?:typeof(?:_unqual)?|__typeof__|_BitInt|_Atomic) ?${bracketed('()')}`, 'g'),
    (type) => `int${onlyLineBreaks(type)}`,
  ],
  [/^[ \t]*#[ \t]*embed\b.*/gm, '0'],
  [/(?<=\bcase [\w']+) \.\.\. [\w']+/g, ''],
  // C++20 to C++26.
  [/::inline /g, '::'],
  [/\bif (!? ?)consteval\b/g, 'if ($1consteval_)'],
  [/(?<=\w)\.\.\.(?=\[)|(?<=\bauto&{0,2} \[[\w, ]*)\.\.\./g, ''],
  [
    new RegExp(
      String.raw`(?<=\)(?: const| noexcept)*\s+)(?:pre|post) ?${bracketed('()')}(?=\s*(?:\{|pre\b|post\b))`,
      'g',
    ),
    onlyLineBreaks,
  ],
])
