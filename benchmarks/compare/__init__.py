"""What a change to univocal does to its findings on real repositories."""
