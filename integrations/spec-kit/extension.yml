schema_version: "1.0"

extension:
  id: univocal
  name: univocal
  version: "0.2.0"
  description: Audits a feature for contradictions, vague requirements and gaps between its spec, plan and tasks
  author: univocal
  license: MIT

requires:
  speckit_version: ">=1.0.0"
  tools:
    - name: univocal
      required: true

provides:
  commands:
    - name: speckit.univocal.audit
      file: commands/audit.md
      description: Audit the current feature with univocal

hooks:
  after_specify: &audit
    command: speckit.univocal.audit
    optional: false
    description: Audit the current feature with univocal
  after_plan: *audit
  after_tasks: *audit
