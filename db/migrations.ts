/**
 * The schema, as numbered steps. A database's `user_version` is the number of steps that it has had.
 * A released step never changes: add another.
 */
export const MIGRATIONS: string[] = [
  // 1
  `
  CREATE TABLE repos (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    source TEXT NOT NULL UNIQUE,
    location TEXT NOT NULL,
    name TEXT NOT NULL
  ) STRICT;

  -- A repository has one finished scan for each choice of settings. A rescan runs as a second row,
  -- and then takes the place of the first under its id, so that links to it last.
  -- A row in the state 'check' only claims the measures of a check, an inspection or a ledger, and is never listed.
  CREATE TABLE scans (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    repo_id INTEGER NOT NULL REFERENCES repos ON DELETE CASCADE,
    settings TEXT NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('running', 'done', 'check')),
    process_id INTEGER,
    scanned_at_ms INTEGER NOT NULL,
    head TEXT NOT NULL,
    ref_name TEXT NOT NULL,
    engine TEXT,
    facts TEXT
  ) STRICT;
  CREATE UNIQUE INDEX finished_scans ON scans (repo_id, settings) WHERE state = 'done';

  CREATE TABLE samples (
    scan_id INTEGER NOT NULL REFERENCES scans ON DELETE CASCADE,
    position INTEGER NOT NULL,
    commit_id TEXT NOT NULL,
    committed_at_ms INTEGER NOT NULL,
    subject TEXT NOT NULL,
    commits INTEGER,
    marks TEXT NOT NULL,
    PRIMARY KEY (scan_id, position)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE sample_files (
    scan_id INTEGER NOT NULL,
    position INTEGER NOT NULL,
    path TEXT NOT NULL,
    blob_id TEXT NOT NULL,
    language TEXT NOT NULL,
    is_test INTEGER NOT NULL,
    measure_id INTEGER,
    skip_reason TEXT,
    skipped_lines INTEGER,
    PRIMARY KEY (scan_id, position, path),
    FOREIGN KEY (scan_id, position) REFERENCES samples ON DELETE CASCADE,
    CHECK ((measure_id IS NULL) <> (skip_reason IS NULL))
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE week_changes (
    scan_id INTEGER NOT NULL REFERENCES scans ON DELETE CASCADE,
    week INTEGER NOT NULL,
    path TEXT NOT NULL,
    language TEXT NOT NULL,
    is_test INTEGER NOT NULL,
    delta_loc INTEGER NOT NULL,
    PRIMARY KEY (scan_id, week, path)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE blobs (
    id TEXT PRIMARY KEY,
    source BLOB NOT NULL
  ) STRICT;

  CREATE TABLE measures (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    blob_id TEXT NOT NULL REFERENCES blobs,
    grammar TEXT NOT NULL,
    engine INTEGER NOT NULL,
    partly_parsed INTEGER NOT NULL,
    counts TEXT NOT NULL,
    detail BLOB NOT NULL,
    UNIQUE (blob_id, grammar, engine)
  ) STRICT;

  -- A scan claims each measure as it goes, so that nothing it needs is dropped while it runs,
  -- and an interrupted scan's work is there for the next.
  CREATE TABLE scan_measures (
    scan_id INTEGER NOT NULL REFERENCES scans ON DELETE CASCADE ON UPDATE CASCADE,
    measure_id INTEGER NOT NULL REFERENCES measures,
    PRIMARY KEY (scan_id, measure_id)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX claims_by_measure ON scan_measures (measure_id);

  -- A ruler names all that decides which files count and how. The deltas are null for a baseline.
  CREATE TABLE ledger_commits (
    id INTEGER PRIMARY KEY,
    repo_id INTEGER NOT NULL REFERENCES repos ON DELETE CASCADE,
    ruler TEXT NOT NULL,
    commit_id TEXT NOT NULL,
    is_partial INTEGER NOT NULL,
    delta_loc INTEGER,
    delta_flagged_lines INTEGER,
    delta_high_cc_mass REAL,
    entry BLOB NOT NULL,
    UNIQUE (repo_id, ruler, commit_id)
  ) STRICT;

  CREATE TABLE ledger_measures (
    ledger_commit_id INTEGER NOT NULL REFERENCES ledger_commits ON DELETE CASCADE,
    measure_id INTEGER NOT NULL REFERENCES measures,
    PRIMARY KEY (ledger_commit_id, measure_id)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX ledger_claims_by_measure ON ledger_measures (measure_id);

  CREATE TABLE dismissals (
    repo_id INTEGER NOT NULL REFERENCES repos ON DELETE CASCADE,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    reason TEXT NOT NULL,
    dismissed_at_ms INTEGER NOT NULL,
    PRIMARY KEY (repo_id, kind, subject)
  ) STRICT;

  -- The log of the blind vote. It outlives scans and repositories, so it goes by their source and holds no code.
  CREATE TABLE votes (
    id INTEGER PRIMARY KEY,
    pair TEXT NOT NULL UNIQUE,
    cast_at_ms INTEGER NOT NULL,
    elapsed_ms INTEGER NOT NULL,
    choice TEXT NOT NULL CHECK (choice IN ('left', 'right', 'both', 'skip')),
    language TEXT NOT NULL,
    left_repo TEXT NOT NULL,
    left_commit TEXT NOT NULL,
    left_path TEXT NOT NULL,
    left_is_test INTEGER NOT NULL,
    left_start_line INTEGER NOT NULL,
    left_end_line INTEGER NOT NULL,
    right_repo TEXT NOT NULL,
    right_commit TEXT NOT NULL,
    right_path TEXT NOT NULL,
    right_is_test INTEGER NOT NULL,
    right_start_line INTEGER NOT NULL,
    right_end_line INTEGER NOT NULL,
    CHECK (left_repo <> right_repo)
  ) STRICT;
  CREATE TRIGGER votes_are_not_updated BEFORE UPDATE ON votes
    BEGIN SELECT RAISE(ABORT, 'the vote log is append-only'); END;
  CREATE TRIGGER votes_are_not_deleted BEFORE DELETE ON votes
    BEGIN SELECT RAISE(ABORT, 'the vote log is append-only'); END;
  -- REPLACE deletes a row without firing the trigger above.
  CREATE TRIGGER votes_are_not_replaced BEFORE INSERT ON votes
    WHEN EXISTS (SELECT 1 FROM votes WHERE id = NEW.id OR pair = NEW.pair)
    BEGIN SELECT RAISE(ABORT, 'the vote log is append-only'); END;

  -- Results that pages would otherwise wait for. All of it can be worked out again.
  CREATE TABLE derived (
    scan_id INTEGER NOT NULL REFERENCES scans ON DELETE CASCADE,
    name TEXT NOT NULL,
    version INTEGER NOT NULL,
    value BLOB NOT NULL,
    PRIMARY KEY (scan_id, name)
  ) STRICT;
  `,
  // 2
  `
  CREATE TABLE leases (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    repo_id INTEGER NOT NULL REFERENCES repos ON DELETE CASCADE,
    process_id INTEGER NOT NULL,
    started_at_ms INTEGER NOT NULL
  ) STRICT;

  -- Leases are numbered in order of time, so the last to use a file also tells how long ago that was.
  -- Traits are null until the file has been read.
  CREATE TABLE cached_files (
    blob_id TEXT NOT NULL,
    grammar TEXT NOT NULL,
    engine INTEGER NOT NULL,
    scope_engine TEXT NOT NULL,
    path TEXT NOT NULL,
    repo_id INTEGER NOT NULL REFERENCES repos ON DELETE CASCADE,
    last_lease_id INTEGER NOT NULL,
    stored_bytes INTEGER NOT NULL,
    traits TEXT,
    PRIMARY KEY (blob_id, grammar, engine, scope_engine, path, repo_id)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX cached_files_by_repo ON cached_files (repo_id, stored_bytes);
  INSERT INTO cached_files
    SELECT blob_id, grammar, engine, '', '', repo_id, 0, length(counts) + length(detail) + length(source), NULL
    FROM (
      SELECT repo_id, measure_id FROM scan_measures JOIN scans ON id = scan_id
      UNION SELECT repo_id, measure_id FROM ledger_measures JOIN ledger_commits ON id = ledger_commit_id
    ) JOIN measures ON measures.id = measure_id JOIN blobs ON blobs.id = blob_id;
  -- Format 1 left these behind when it was killed during a delete.
  DELETE FROM measures WHERE (blob_id, grammar, engine) NOT IN (SELECT blob_id, grammar, engine FROM cached_files);
  DELETE FROM blobs WHERE id NOT IN (SELECT blob_id FROM measures);

  -- From here on no row has the state 'check', and only a finished scan has rows in scan_measures.
  -- A running scan without a live lease was interrupted.
  DELETE FROM scans WHERE state = 'check';
  DELETE FROM scan_measures WHERE scan_id IN (SELECT id FROM scans WHERE state = 'running');
  ALTER TABLE scans DROP COLUMN process_id;
  ALTER TABLE scans ADD COLUMN lease_id INTEGER REFERENCES leases ON DELETE SET NULL;
  -- The browser URL that a waiting scan was given, until its ref and folder are known and in its settings.
  ALTER TABLE scans ADD COLUMN view_url TEXT;

  -- The agent marks of the commits that a scan's ledger can list. A commit with no row is unmarked.
  CREATE TABLE scan_marks (
    scan_id INTEGER NOT NULL REFERENCES scans ON DELETE CASCADE,
    commit_id TEXT NOT NULL,
    marks TEXT NOT NULL,
    PRIMARY KEY (scan_id, commit_id)
  ) STRICT, WITHOUT ROWID;

  -- The engine is that of the entry's own languages. It is empty where the key of format 1 covers it.
  ALTER TABLE ledger_commits RENAME COLUMN ruler TO ledger_key;
  ALTER TABLE ledger_commits ADD COLUMN engine TEXT NOT NULL DEFAULT '';
  ALTER TABLE ledger_commits ADD COLUMN deltas TEXT;
  UPDATE ledger_commits SET deltas = json_object(
    'size', delta_loc, 'flaggedLines', delta_flagged_lines, 'highCcMass', json(quote(delta_high_cc_mass))
  ) WHERE delta_loc IS NOT NULL;
  ALTER TABLE ledger_commits DROP COLUMN delta_loc;
  ALTER TABLE ledger_commits DROP COLUMN delta_flagged_lines;
  ALTER TABLE ledger_commits DROP COLUMN delta_high_cc_mass;

  ALTER TABLE sample_files ADD COLUMN role TEXT NOT NULL DEFAULT 'product';
  UPDATE sample_files SET role = 'test' WHERE is_test;
  -- A row stands for its file in all the samples from position to this one. Null for position alone.
  ALTER TABLE sample_files ADD COLUMN last_position INTEGER;
  ALTER TABLE week_changes ADD COLUMN role TEXT NOT NULL DEFAULT 'product';
  UPDATE week_changes SET role = 'test' WHERE is_test;

  -- What only the repository can tell, unlike derived results, which can be worked out again.
  CREATE TABLE scan_parts (
    scan_id INTEGER NOT NULL REFERENCES scans ON DELETE CASCADE,
    name TEXT NOT NULL,
    value BLOB NOT NULL,
    PRIMARY KEY (scan_id, name)
  ) STRICT;

  -- What the user has said of a scan. It goes by the scan's settings, so that it outlasts a rescan.
  CREATE TABLE scan_notes (
    repo_id INTEGER NOT NULL REFERENCES repos ON DELETE CASCADE,
    settings TEXT NOT NULL,
    group_name TEXT,
    is_kept_fresh INTEGER NOT NULL,
    seen_head TEXT,
    seen_at_ms INTEGER,
    PRIMARY KEY (repo_id, settings)
  ) STRICT;

  -- The review ruler's indexes for the base of a repository's last check, or the end of its last scan.
  -- They name measures, and go when any does.
  CREATE TABLE last_bases (
    repo_id INTEGER NOT NULL REFERENCES repos ON DELETE CASCADE,
    ruler TEXT NOT NULL,
    version TEXT NOT NULL,
    seeds BLOB NOT NULL,
    mentions BLOB NOT NULL,
    rest BLOB NOT NULL,
    PRIMARY KEY (repo_id, ruler)
  ) STRICT;
  CREATE TRIGGER last_bases_need_measures AFTER DELETE ON measures BEGIN DELETE FROM last_bases; END;

  -- These held sentences. They are worked out again, as data, when a scan is next read.
  DELETE FROM derived;
  `,
]
