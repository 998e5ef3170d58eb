"""Every rule of every check. Importing this loads them all, so a check run avoids it."""

from univocal.checks.audit import registry as audit
from univocal.checks.drift import check as drift
from univocal.checks.vocab import check as vocab

RULES = {rule.id: rule for rule in (*drift.RULES, *vocab.RULES, *audit.RULES)}
