"""The routes under /api, in one module for each feature."""
