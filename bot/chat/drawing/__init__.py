"""What all screens are made of: text, buttons, menus, rows of marks and pictures."""
