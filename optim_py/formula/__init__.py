"""Typed formulas: read into a graph of arithmetic, differentiated exactly, and compiled.

A formula is data. Its text never reaches Python's own parser: what runs is written from the graph,
out of numbers and the operations that this package lists.
"""
