"""Items and their tasks, what each agent is shown of them, and the files that they come in."""
