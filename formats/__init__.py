"""File formats, found through the `framekit.formats` entry points."""
