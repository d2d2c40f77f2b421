"""Assign exercises and grade them. A posted notebook imports `Homework`; the rest is commands."""

from logitbook.classroom.homework import Homework

__all__ = ["Homework"]
