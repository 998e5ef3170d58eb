"""The layouts that the audit knows. Each module here declares one, as `LAYOUT`."""
