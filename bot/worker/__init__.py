"""Heavy work runs in a process that then exits.

In the bot itself, numpy and matplotlib would double the memory, and a busy thread would starve the writer.
"""
