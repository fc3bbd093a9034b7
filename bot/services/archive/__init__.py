"""Whole campaigns: as files, back from files, and erased."""
