"""Boards, and the question of which game a word is for."""
