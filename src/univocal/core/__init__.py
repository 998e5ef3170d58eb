"""What every layer speaks of: findings, errors and the wording of messages."""
