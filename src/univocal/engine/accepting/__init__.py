"""What a project has accepted: waivers, per-path ignores and the baseline."""
