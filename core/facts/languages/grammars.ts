const readAsCpp = (extensions: string): Record<string, string> =>
  Object.fromEntries(extensions.split(' ').map((extension) => [extension, 'cpp']))

/** Each language's usual extensions, with the grammar that reads them. It stands alone, since the pages need it and no rule. */
export const GRAMMARS = {
  python: { '.py': 'python' },
  javascript: { '.js': 'javascript', '.jsx': 'javascript', '.mjs': 'javascript', '.cjs': 'javascript' },
  typescript: { '.ts': 'typescript', '.mts': 'typescript', '.cts': 'typescript', '.tsx': 'tsx' },
  svelte: { '.svelte': 'svelte' },
  vue: { '.vue': 'vue' },
  go: { '.go': 'go' },
  rust: { '.rs': 'rust' },
  java: { '.java': 'java' },
  csharp: { '.cs': 'c-sharp' },
  c: readAsCpp('.c .h'),
  cpp: readAsCpp('.cpp .cc .cxx .c++ .C .hpp .hh .hxx .h++ .ipp .tpp .inl'),
  ruby: { '.rb': 'ruby', '.rake': 'ruby' },
  php: { '.php': 'php' },
} satisfies Record<string, Record<string, string>>
