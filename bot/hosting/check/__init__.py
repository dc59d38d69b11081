"""`wordcode check`: testing an installation. `checks.py` lists what is tested."""
