import type { ByFamily, Rule } from '../rule.ts'

type Examples = Pick<Rule, 'flags' | 'allows'>
type Pair = Record<'disabled' | 'repeating', Examples>

const C_STYLE: Pair = {
  disabled: {
    flags: ['// int total = sum(rows);\nrun();', '/*\nif (open) {\n  close();\n}\n*/\nrun();'],
    allows: [
      '// area = width * height\nrun();',
      '// Call it like this:\n//   run(rows);\nrun();',
      '/// run(rows);\nrun();',
    ],
  },
  repeating: {
    flags: ['void f() {\n  // Increment the counter\n  counter++;\n}'],
    allows: ['void f() {\n  // Increment the counter before the lock is taken\n  counter++;\n}'],
  },
}

export const EXAMPLES: Record<keyof ByFamily, Pair> = {
  python: {
    disabled: {
      flags: [
        '# print(rows)\nrun()',
        'def f():\n    # if len(rows) == 0:\n    #     return None\n    run()',
        '# import os\nrun()',
        '# Old version:\n# def total(rows):\n#     return sum(rows)\nrun()',
      ],
      allows: [
        '# For example:\n# run(rows)\nrun()',
        '# Uncomment to trace.\n# print(rows)\nrun()',
        '# type: (int) -> str\nrun()',
        '# /// script\n# dependencies = ["rich"]\n# ///\nrun()',
        '# if the list is empty, we return early:\nrun()',
        '# None = unlimited\nlimit = None',
        'if a:\n    run()\nelse:\n    # isinstance(a, Row)\n    stop()',
      ],
    },
    repeating: {
      flags: [
        'def f():\n    # Return the result\n    return result',
        '# Loop through the users\nfor user in users:\n    greet(user)',
        '# Initialize an empty list\nrows = []',
        '# Check if the file exists\nif os.path.exists(file):\n    run()',
      ],
      allows: [
        '# Return early, since the cache is warm\nrun(cache)',
        '# Timeout in seconds\ntimeout = 5',
        '# Output options\nOUTPUT_OPTIONS = 1\nOUTPUT_BODY = 2',
        'names = [\n    # Create user\n    create_user,\n]',
      ],
    },
  },
  script: {
    disabled: {
      flags: [
        '// const total = sum(rows)\nrun()',
        '// if (open) {\n//   close()\n// }\nrun()',
        '/* console.log(rows); */\nrun()',
        '// TODO: bring this back\n// await save(rows)\nrun()',
        'const page = <div>\n  {/* <Banner wide /> */}\n</div>',
      ],
      allows: [
        '/**\n * @example\n * run(rows)\n */\nrun()',
        '// This is slower than\n// rows.map(parse)\n// on short lists.\nrun()',
        '// Calls save() when the form closes\nrun()',
        "// import foo from 'bar'\nrun()",
        "if (node.type === 'CallExpression') {\n  // done()\n  run()\n}",
        '// eslint-disable-next-line no-console\nrun()',
        '/// <reference types="vite" />\nrun()',
        'run(/* retries = 3 */ 3)',
        'const page = <div>\n  {/* Banner */}\n</div>',
      ],
    },
    repeating: {
      flags: [
        '// Increment the counter\ncounter++',
        '// Create the user\nconst user = createUser()',
        '// Fetch the configuration\nconst config = await loadConfig()',
        '// Read and parse the file\nconst text = await readFile(path)\nconst task = parseTask(text)',
        '// Get symbol statistics\nconst symbols = await getSymbolBreakdown(state)',
        '// Log the error\nconsole.error(error)',
      ],
      allows: [
        '// Set the request timeout in ms\nrequest.timeout = config.timeout',
        '// Clean older folders\nawait cleanup(folders)',
        '// Create the user first\nconst user = createUser()',
        '// Create the user\n// or the import fails.\nconst user = createUser()',
        '// Create the user\n\nconst user = createUser()',
        '// --- Create user ---\nconst user = createUser()',
        "// Timeline\nlines.push('## Timeline')",
      ],
    },
  },
  go: {
    disabled: {
      flags: ['func f() {\n\t// rows, err := load()\n\trun()\n}'],
      allows: [
        '// Run starts it:\n//\n//\tRun(rows)\nfunc Run() {}',
        '// #include <stdio.h>\nimport "C"',
        '//go:generate stringer -type=Kind\ntype Kind int',
      ],
    },
    repeating: {
      flags: ['func f() {\n\t// Close the file\n\tfile.Close()\n}'],
      allows: ['// Close closes the file.\nfunc (file *File) Close() {}'],
    },
  },
  rust: {
    disabled: {
      flags: ['// let total = sum(rows);\nfn f() {}', '/* println!("{rows}"); */\nfn f() {}'],
      allows: ['/// Sums.\n/// let total = sum(rows);\nfn f() {}', '//! use rows::sum;\nfn f() {}'],
    },
    repeating: {
      flags: ['fn f() {\n    // Clear the cache\n    cache.clear();\n}'],
      allows: ['/// Clear the cache\nfn clear_cache() {}'],
    },
  },
  java: C_STYLE,
  csharp: C_STYLE,
  c: C_STYLE,
  ruby: {
    disabled: {
      flags: ['# rows.each do |row|\n#   show(row)\n# end\nrun'],
      allows: [
        '# config.force_ssl = true\nrun',
        '# frozen_string_literal: true\nrun',
        '# sum(1, 2) # => 3\nrun',
      ],
    },
    repeating: {
      flags: ['def f\n  # Save the user\n  user.save\nend'],
      allows: ['class A\n  # Saves the user\n  def save_user\n  end\nend'],
    },
  },
  php: {
    disabled: {
      flags: ['<?php\n// $total = sum($rows);\nrun();', '<?php\n# print_r($rows);\nrun();'],
      allows: ['<?php\n/** @var Row $row */\nrun();'],
    },
    repeating: {
      flags: ['<?php\n// Save the user\n$user->save();'],
      allows: ['<?php\n// Save the user again\n$user->save();'],
    },
  },
}

export const DOC_EXAMPLES: Record<'python' | 'script', Examples> = {
  python: {
    flags: ['def _load_user(user_id):\n    """Load a user by ID."""\n    return find(user_id)'],
    allows: [
      'def load_user(user_id):\n    """Load a user by ID."""\n    return find(user_id)',
      '@tool\ndef _load_user(user_id):\n    """Load a user by ID."""\n    return find(user_id)',
      'def _load_user(user_id):\n    """Load a user, even a banned one."""\n    return find(user_id)',
    ],
  },
  script: {
    flags: [
      '/** Gets the user by ID. */\nfunction getUser(id: string) {}',
      '/** Check if the user is banned. */\nfunction isBanned(user) {}',
      'class Tour {\n  /** Stops the tour. */\n  stop() {}\n}',
      '/** Options for listing issues. */\ninterface ListIssuesOptions {}',
      '/**\n * Banned ones too.\n * @param id - The id\n * @returns The user\n */\nexport const getUser = (id: string) => find(id)',
    ],
    allows: [
      '/** Gets the user, or null if they are banned. */\nfunction getUser(id: string) {}',
      '/** @param {string} id */\nfunction getUser(id) {}',
      '/** @deprecated */\nfunction getUser(id: string) {}',
    ],
  },
}
