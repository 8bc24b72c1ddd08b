name: Slopeline check
description: Reports the copies, tangles and waste that a pull request adds, in one comment.
branding:
  icon: trending-down
  color: blue

inputs:
  fail-on:
    description: The kinds that fail the job, with commas between. Empty only reports.
    default: recommended
  path:
    description: The repository, or a folder in it.
    default: .
  base:
    description: The branch or commit to compare with. By default a pull request's base, or the commit before a push.
    default: ''
  comment:
    description: Whether to keep one comment on the pull request up to date. It needs `pull-requests` to be `write`.
    default: 'true'
  sarif:
    description: Whether to upload the findings to code scanning. It needs `security-events` to be `write`.
    default: 'false'
  token:
    description: The token for the comment and the upload.
    default: ${{ github.token }}

outputs:
  passed:
    description: '`true` or `false`.'
    value: ${{ steps.check.outputs.passed }}

runs:
  using: composite
  steps:
    - name: Look for a checkout
      id: find
      shell: bash
      env:
        CHECKED_PATH: ${{ inputs.path }}
      run: |
        git -C "$CHECKED_PATH" rev-parse 2>/dev/null || echo 'missing=true' >> "$GITHUB_OUTPUT"
        echo "version=$(node --version)-$(cksum < "$GITHUB_ACTION_PATH/package-lock.json" | cut -d ' ' -f 1)" >> "$GITHUB_OUTPUT"

    - uses: actions/checkout@v4
      if: steps.find.outputs.missing == 'true'
      with:
        fetch-depth: 0

    - name: Restore the database
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/slopeline/db
        key: slopeline-${{ runner.os }}-${{ steps.find.outputs.version }}-${{ github.sha }}
        restore-keys: slopeline-${{ runner.os }}-${{ steps.find.outputs.version }}-

    - name: Install
      shell: bash
      run: node "$GITHUB_ACTION_PATH/scripts/setup.js"

    - name: Check
      id: check
      shell: bash
      env:
        CHECKED_PATH: ${{ inputs.path }}
        FAIL_ON: ${{ inputs.fail-on }}
        BASE: ${{ inputs.base }}
        PUSHED_ONTO: ${{ github.event.before }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action/check.sh"

    - name: Keep the database
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/slopeline/db
        key: slopeline-${{ runner.os }}-${{ steps.find.outputs.version }}-${{ github.sha }}

    - name: Comment
      if: inputs.comment == 'true' && github.event.pull_request.number != ''
      shell: bash
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        PULL_REQUEST: ${{ github.event.pull_request.number }}
        CHECKED_PATH: ${{ inputs.path }}
      run: |
        cd "$GITHUB_ACTION_PATH"
        node --import tsx scripts/action/comment.ts "$RUNNER_TEMP/slopeline/report.md"

    - uses: github/codeql-action/upload-sarif@v4
      if: inputs.sarif == 'true'
      with:
        sarif_file: ${{ runner.temp }}/slopeline/report.sarif
        category: slopeline
        token: ${{ inputs.token }}

    - name: Fail
      if: steps.check.outputs.passed == 'false'
      shell: bash
      run: |
        echo '::error::Slopeline found what this change should not add. See the job summary.'
        exit 1
