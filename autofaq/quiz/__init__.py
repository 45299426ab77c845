"""Quizzes, and questions for a span."""
