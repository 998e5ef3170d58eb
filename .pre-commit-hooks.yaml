# `verbose` shows advice from a hook that passes. `require_serial` analyses the corpus once.
- id: univocal-drift
  name: univocal drift
  description: Advise on one concept under several names, and on text left behind. Never fails.
  entry: univocal-drift
  language: python
  files: (?i)\.(md|markdown|mdx|mdc|mdown)$
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  # A commit of code alone can leave the text behind.
  always_run: true
  require_serial: true
  verbose: true
  minimum_pre_commit_version: "3.2.0"

- id: univocal-vocab
  name: univocal vocab
  description: Warn of Vale vocabulary entries that are invalid, redundant or already upstream.
  entry: univocal-vocab
  language: python
  files: (?i)\.(md|markdown|mdx|mdc|mdown)$|(^|/)([._]vale|[^/]*vale[^/]*\.ini|accept\.txt)$
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  require_serial: true
  verbose: true
  minimum_pre_commit_version: "3.2.0"

- id: univocal-audit
  name: univocal audit
  description: Block critical ambiguity in specs and knowledge bases, and warn of the rest.
  entry: univocal-audit
  language: python
  files: (?i)\.(md|markdown|mdx|mdc|mdown)$|(^|/)openspec/config\.ya?ml$
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  # pre-commit never passes deleted files, and deleting one can break the knowledge base.
  always_run: true
  require_serial: true
  verbose: true
  minimum_pre_commit_version: "3.2.0"
