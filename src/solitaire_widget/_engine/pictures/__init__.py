"""Positions as pictures: SVG and text boards, with their marks."""
