"""Everything that faces Discord: replies, buttons, forms and how games are drawn."""
