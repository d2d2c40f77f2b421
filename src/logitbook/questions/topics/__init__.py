"""The subject matter that exercises share: right values, and the mistakes that lead elsewhere."""
