"""What is saved on disk. Start at `project.Project` and `question.Question`."""
