"""`wordcode setup`: from a token to an application that is ready to be invited."""
