"""The tools: all that the rules, a model, a slash command or an HTTP request can do."""
