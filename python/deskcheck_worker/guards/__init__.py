"""What makes the process safe and repeatable for production code. They prevent accidents, and are no sandbox."""
