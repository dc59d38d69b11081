"""The translations, as gettext catalogues. docs/translating.md says how to change them."""
