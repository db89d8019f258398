"""The simpler ways in which the skills work on the mod, which cannot plan or stop a walk."""
