"""What the explorers share: in Python, and in the ES modules beside it."""
