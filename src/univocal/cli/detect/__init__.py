"""Looking at a repository for `init`: what it has, and which settings it needs."""
