"""Pictures, drawn with Pillow. These functions block, so they are called from a thread."""
