"""The Discord front end. Each feature has a folder with its screens and its publishers.

A screen is a pure function that turns the result of a use case into a reply. A publisher sends,
edits and deletes messages.
"""
