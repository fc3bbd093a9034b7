"""Use cases. Each is a plain function of a `Table`: it checks permission, calls the rules, and returns a view."""
