"""A reader for each kind of balance file. Each gives accounts with named fields, and reads no amount."""
