"""Pictures as PNG bytes. They need matplotlib, so only a worker imports the modules in here."""
