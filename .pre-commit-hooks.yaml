- id: slopeline
  name: slopeline
  description: Stops a commit that adds a copy or a tangled function.
  entry: slopeline check --worktree --base HEAD
  args: [--fail-on, recommended]
  language: node
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
