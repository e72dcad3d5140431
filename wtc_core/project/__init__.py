"""What is saved on disk, and the background jobs that fill it. Start at `library` and `project.Project`."""
