"""The kinds of part. Each collects one kind of answer as JSON, and judges that JSON."""
