"""What statements claim, in a form in which two claims can be compared."""
