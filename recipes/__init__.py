"""Scripts that make the files which the package ships, and the data that its models learn from."""
