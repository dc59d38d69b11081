"""The catalogues of translations, and the code that reads them."""
