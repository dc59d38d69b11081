"""The rules of play. Nothing here does I/O: callers pass in the words, time and randomness.

A code is whatever a player guesses: a word, or a row of coloured pegs. Marks are the feedback on a
guess, and a row is a guess together with its marks.
"""
